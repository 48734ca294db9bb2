#pragma once

#include "particles/particle_look.hpp"

namespace fxreel {

/// As sprites where those will do, since they are the quickest; else as quads or rings.
void draw_particles(const ParticleLook& look, const ParticlePool& pool, const Moment& moment,
                    Painter& painter);

}  // namespace fxreel
