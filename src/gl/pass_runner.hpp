#pragma once

#include <mutex>

#include "draw/passes.hpp"
#include "gl/programs.hpp"
#include "gl/textures.hpp"

namespace fxreel {

/// Whether a result comes through a buffer, which a GPU fills by itself while it serves other contexts.
enum class ReadBack { direct, buffered };

/// Carries out plans in the bound context, which owns the GL objects made here.
/// Each pass sets all the state that it depends on, so none can leak from one layer into the next.
class PassRunner {
 public:
  PassRunner(const Gl& gl, ReadBack read_back);
  PassRunner(const PassRunner&) = delete;
  PassRunner& operator=(const PassRunner&) = delete;
  ~PassRunner() = default;

  /// `turn`, if it is held, is given up while the CPU draws.
  void run(const Plan& plan, Image& image, std::unique_lock<std::mutex>& turn);

 private:
  void run_pass(const ClearPass& pass);
  void run_pass(const CopyPass& pass);
  void run_pass(const DrawPass& pass);
  void run_pass(const PatchPass& pass, std::unique_lock<std::mutex>& turn);
  void read(const Target& target, const PixelRect& area, void* pixels);
  void read_through_buffer(const Target& target, std::span<Pixel> pixels);
  void select(const Target& target, const PixelRect& area);
  void set_blend(Blend blend, double opacity) const;
  void draw(const Triangles& triangles) const;
  void draw(const Geometry& geometry);

  Gl gl_;
  Programs programs_;
  Textures textures_;
  GLuint read_buffer_ = 0;  // none for a direct read-back
  // These are kept for their memory.
  Triangles sprite_quads_;
  std::vector<Pixel> patch_pixels_;
};

}  // namespace fxreel
