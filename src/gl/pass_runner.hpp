#pragma once

#include "draw/passes.hpp"
#include "gl/programs.hpp"
#include "gl/textures.hpp"

namespace fxreel {

/// Carries out plans in the bound context, which owns the GL objects made here.
/// Each pass sets all the state that it depends on, so none can leak from one layer into the next.
class PassRunner {
 public:
  explicit PassRunner(const Gl& gl);
  PassRunner(const PassRunner&) = delete;
  PassRunner& operator=(const PassRunner&) = delete;
  ~PassRunner() = default;

  void run(const Plan& plan, Image& image);

 private:
  void run_pass(const ClearPass& pass);
  void run_pass(const CopyPass& pass);
  void run_pass(const DrawPass& pass);
  void select(const Target& target, const PixelRect& area);
  void set_blend(Blend blend, double opacity) const;
  void draw(const Triangles& triangles) const;
  void draw(const Sprites& sprites);

  Gl gl_;
  Programs programs_;
  Textures textures_;
  Triangles sprite_quads_;  // kept for its memory
};

}  // namespace fxreel
