#pragma once

#include "draw/primitives.hpp"
#include "draw/projection.hpp"

namespace fxreel {

/// A particle that a `Sprite` cannot stand for, for `shader::Particle`. It lies anywhere in canvas space.
struct ParticleQuad {
  Vec3 center;
  Vec3 right;  // to the middle of that side
  Vec3 up;
  Color color;
  Vec2 codes;
  double bulge = 0;  // how far its shape may reach beyond it, in half sides
};

/// Leaves out one that cannot be seen. Returns its sides in pixels.
Vec2 add_particle_quad(const ParticleQuad& quad, const Projection& projection, Triangles& triangles);

}  // namespace fxreel
