#pragma once

#include "particles/opaque_spots.hpp"
#include "particles/particle_pool.hpp"

namespace fxreel {

/// The key `gather`: particles fly to spots on a layer, and stay there.
struct Gather {
  LayerRef<> layer;
  Seconds start = 0;
  Seconds duration = 1;
  double stagger = 0.3;
  bool from_birth = false;
  std::optional<Seconds> end;
  bool inherit_color = false;

  void describe(Table& table);
  void check(Findings& findings) const;

  /// For a pool that has made this step. `spots` keeps the layer's, as it is once they have all arrived.
  void steer(const Step& step, std::shared_ptr<const OpaqueSpots>& spots, ParticlePool& pool) const;
};

}  // namespace fxreel
