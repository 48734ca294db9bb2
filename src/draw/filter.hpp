#pragma once

#include <array>
#include <optional>
#include <variant>
#include <vector>

#include "base/color.hpp"
#include "base/transform.hpp"

namespace fxreel {

/// A picture spread out by a weighted sum of Gaussians.
struct BlurKernel {
  struct Gaussian {
    double deviation = 0;  // pixels
    double weight = 1;
  };

  /// Which part of the picture glows, by its brightest channel.
  struct Threshold {
    double from = 0;
    double whole = 0;
  };

  std::vector<Gaussian> gaussians;
  /// With one, the light of the bright parts is spread. Without, the picture is, as it stands.
  std::optional<Threshold> threshold;
  int finest_level = 0;  // it is worked out on the picture halved at least this often

  /// How many pixels from its source it has faded to nothing.
  double reach() const;
};

/// Each is the function of that name in gl/shaders/filter.frag.
namespace filter_step {

struct Blur {};

struct Bloom {
  Color light;  // a factor on the glow's, in light rather than in display colour
};

struct Vignette {
  std::array<Vec3, 3> to_place;  // rows, from a pixel to its place around the centre times w, and w
  Premultiplied shade;
  double start = 0;  // in the same measure as the place
  double width = 1;
  bool covers_empty_pixels = false;
};

struct Matrix {
  Transform map;  // of red, green and blue
};

struct Power {
  double exponent = 1;
};

struct Shoulder {
  double room = 0;  // how far below white the curve bends
};

struct Grain {
  double cells_per_pixel = 1;
  double seed = 0;  // whole, and under 2^24
  double grey_deviation = 0;
  double color_deviation = 0;
};

}  // namespace filter_step

using FilterStep =
    std::variant<filter_step::Blur, filter_step::Bloom, filter_step::Vignette, filter_step::Matrix,
                 filter_step::Power, filter_step::Shoulder, filter_step::Grain>;

/// What one pass does to each pixel of a picture.
struct Filter {
  std::optional<BlurKernel> kernel;  // of the picture before the first step
  std::vector<FilterStep> steps;     // none leaves the picture as it is

  /// A Gaussian blur with this standard deviation in pixels.
  static Filter blur(double deviation);
};

/// Appends a filter to a chain, in the same pass as the last if it reads no pixel but its own.
void add_fused(std::vector<Filter>& chain, Filter filter);

}  // namespace fxreel
