#pragma once

#include <optional>
#include <string>
#include <vector>

#include "draw/paint.hpp"

namespace fxreel {

/// A picture spread out by a weighted sum of Gaussians.
struct Haze {
  struct Bell {
    double deviation = 0;  // pixels
    double weight = 1;
  };

  /// Which part of the picture glows, by its brightest channel.
  struct Threshold {
    double from = 0;
    double whole = 0;
  };

  std::vector<Bell> bells;
  /// With one, the light of the bright parts is spread. Without, the picture is, as it stands.
  std::optional<Threshold> threshold;
  int finest_level = 0;  // it is worked out on the picture halved at least this often

  /// How many pixels from its source it has faded to nothing.
  double reach() const;
};

/// What one pass does to each pixel of a picture.
struct Filter {
  struct Step {
    std::string function;  // in gl/shaders/filter.frag
    std::vector<Float4> values;
  };

  std::optional<Haze> haze;  // of the picture before the first step
  std::vector<Step> steps;   // none leaves the picture as it is

  /// A Gaussian blur with this standard deviation in pixels.
  static Filter blur(double deviation);
  void add_to(Hasher& hasher) const;
};

/// Appends a filter to a chain, in the same pass as the last if it reads no pixel but its own.
void add_fused(std::vector<Filter>& chain, Filter filter);

}  // namespace fxreel
