#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "base/geometry.hpp"

namespace fxreel {

// What a filter works out from each pixel's surroundings before its steps run. Lengths are in pixels.

/// Which part of a picture sheds light, by its brightest channel.
struct LightThreshold {
  double from = 0;
  double whole = 0;
};

/// A picture spread out by a weighted sum of Gaussians.
struct BlurKernel {
  struct Gaussian {
    double deviation = 0;
    double weight = 1;
  };

  std::vector<Gaussian> gaussians;
  /// With one, the light of the bright parts is spread. Without, the picture is, as it stands.
  std::optional<LightThreshold> threshold;
  int finest_level = 0;  // it is worked out on the picture halved at least this often

  /// How far from its source it has faded to nothing.
  double reach() const;
};

/// A picture's mean along a line through each pixel: about it, or from it towards a centre.
struct StreakKernel {
  Vec2 length;
  Vec2 center;
  double zoom = 1;     // the share of its distance from the centre at which the line ends
  double falloff = 1;  // the weight of that end
  std::optional<LightThreshold> threshold;  // with one, only the bright parts count, at half the size

  double reach(const Rect& area) const;
};

/// How much of each pixel lies within a distance of where the picture's alpha reaches a level.
struct DilationKernel {
  double distance = 0;
  double level = 0.5;

  double reach() const { return distance + 2; }
};

/// Square cells, whose borders are moved to those of the finished frame's pixels.
struct PixelGrid {
  static constexpr double period = 8;  // cells, after which a dither repeats

  /// With a corner at a point.
  static PixelGrid through(Vec2 point, double cell, int supersampling);

  Vec2 origin;  // within a period before the picture's corner
  double cell = 1;
  double pixel = 1;  // of the finished frame
};

/// One colour for each cell.
struct MosaicKernel {
  PixelGrid grid;
  bool takes_mean = true;  // or else the pixel in the middle
};

using Kernel = std::variant<BlurKernel, StreakKernel, DilationKernel, MosaicKernel>;

/// All that a kernel's result covers, for a picture within these bounds.
Rect spread_by(const Kernel& kernel, const Rect& bounds);
/// How far from a pixel of an area it may read.
double reach_of(const Kernel& kernel, const Rect& area);

}  // namespace fxreel
