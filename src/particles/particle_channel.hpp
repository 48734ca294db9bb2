#pragma once

namespace fxreel {

/// What is drawn at random for a particle. Stored hashes depend on the numbers, so add only at the end.
enum class ParticleChannel {
  life,
  speed,
  across,
  upward,
  place_x,
  place_y,
  place_z,
  size,
  end_size,
  shade,
  angle,
  spin,
  frame,
  count,
  timing,
  family,
  arrival,
  size_x,
  size_y,
  tumble,
  tumble_axis,
  tumble_phase,
  texture,
  noise,
  arc,
};

}  // namespace fxreel
