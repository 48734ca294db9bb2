#pragma once

#include <mutex>

#include "draw/passes.hpp"
#include "gl/programs.hpp"
#include "gl/textures.hpp"

namespace fxreel {

/// Whether a result comes through a buffer, which a GPU fills by itself while it serves other contexts.
enum class ReadBack { direct, buffered };

/// A `DrawPass` in GL's own terms, without its geometry.
struct DrawCommand {
  static DrawCommand of(const DrawPass& pass) {
    return {pass.target, pass.area, ShaderCall(pass.paint), pass.paint.inputs, pass.opacity, pass.blend};
  }

  RenderTarget target;
  PixelRect area;
  ShaderCall call;
  std::vector<Input> inputs;
  double opacity = 1;
  Blend blend;
};

/// Carries out plans in the bound context, which owns the GL objects made here.
/// Each pass sets all the state that it depends on, so none can leak from one layer into the next.
class PassRunner {
 public:
  PassRunner(const Gl& gl, ReadBack read_back, bool is_software);
  PassRunner(const PassRunner&) = delete;
  PassRunner& operator=(const PassRunner&) = delete;
  ~PassRunner() = default;

  /// `turn`, if it is held, is given up while the CPU draws.
  void run(const Plan& plan, std::unique_lock<std::mutex>& turn);
  /// Fetches the result of the plan that was run. Its pixels are `Pixel`s or `Premultiplied`s, by its
  /// precision.
  void read_result(const Plan& plan, std::span<std::byte> pixels);

  // The steps of `run`, for a plan that comes a piece at a time.
  void run_pass(const ClearPass& pass);
  void run_pass(const CopyPass& pass);
  void draw(const DrawCommand& command, const Geometry& geometry);
  /// These take the texels of an area of a target, in its own precision.
  void fetch(const RenderTarget& target, const PixelRect& area, void* texels);
  void put_back(const RenderTarget& target, const PixelRect& area, const void* texels);
  /// Waits until all is drawn.
  void finish() const;

 private:
  void run_pass(const DrawPass& pass);
  void run_pass(const PatchPass& pass, std::unique_lock<std::mutex>& turn);
  void check_loops_end(const DrawCommand& command, const Geometry& geometry);
  void read(const RenderTarget& target, const PixelRect& area, void* pixels, int row_length,
            const TexelFormat& format);
  /// With a buffer bound, `address` is an offset into it.
  void read_tiles(const Plan& plan, std::uintptr_t address);
  void read_through_buffer(const Plan& plan, std::span<std::byte> pixels);
  CommonUniforms common_uniforms(const DrawCommand& command) const;
  void bind_inputs(const DrawCommand& command);
  void select(const RenderTarget& target, const PixelRect& area);
  void set_blend(Blend blend, double opacity) const;
  void draw(const Triangles& triangles) const;
  void draw(const Geometry& geometry);

  Gl gl_;
  bool is_software_;
  Programs programs_;
  Textures textures_;
  GLuint read_buffer_ = 0;  // none for a direct read-back
  // These are kept for their memory.
  Triangles sprite_quads_;
  std::vector<Pixel> patch_pixels_;
};

}  // namespace fxreel
