#pragma once

#include "draw/picture.hpp"
#include "draw/projection.hpp"
#include "lighting/light.hpp"

namespace fxreel {

/// Gathers the lights that can be seen into a light map.
class Lighting {
 public:
  explicit Lighting(const Projection& projection) : projection_(projection) {}

  /// Leaves it out if it is off screen or dark. `strength` multiplies its intensity.
  void add(const Light& light, const Moment& moment, double strength);

  /// In pixels. Empty if no light can be seen.
  const Rect& lit_area() const { return lit_area_; }
  /// To be applied over an area.
  LightMap finish(const shader::Lit& use, const Rect& area) &&;

 private:
  const Projection& projection_;
  std::vector<LightMap::Lamp> lamps_;
  Rect lit_area_ = Rect::nothing();
  int coarseness_ = LightMap::coarsest;
};

}  // namespace fxreel
