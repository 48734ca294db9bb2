#pragma once

#include "param/animated.hpp"
#include "world/layer.hpp"

namespace fxreel {

/// What a layer adds to the world's lights, in its own space.
struct Light {
  Animated<double> radius = 100;
  Animated<Color> color = Color::white();
  Animated<double> intensity = 1;
  Animated<double> falloff = 1;
  Animated<double> cone = 360;
  Animated<double> feather = 12;
  ImageFile texture;
  Animated<double> flicker = 0;
  double flicker_rate = 9;
  bool shadows = false;
  Animated<double> softness = 0;

  /// With its flicker.
  double intensity_at(const Moment& moment) const;
  void fit_flicker_to(LoopFit& fit);

 private:
  double beats_a_lap_ = 0;  // if it is in a loop
};

}  // namespace fxreel
