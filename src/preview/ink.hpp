#pragma once

#include <vector>

#include "base/color.hpp"
#include "base/image.hpp"

namespace fxreel {

/// How far each pixel of a picture stands out from a backdrop, from 0 to 1. Faint pixels count for more than
/// their contrast, as they do to the eye. Places are shares of the picture's sides, with y up.
class InkMap {
 public:
  explicit InkMap(PixelSize size) : size_(size), amounts_(size.area()) {}
  /// The image has straight alpha.
  InkMap(const Image& image, Color backdrop);

  /// For a picture of the same size, as is the next.
  void add(const InkMap& other);
  double distance_to(const InkMap& other) const;

  double total() const;
  double peak() const;
  /// The sum of the steps between neighbours: large for sparks, and small for a flat flash.
  double detail() const;
  /// These need some ink.
  Vec2 centroid() const;
  /// The box that holds all but stray specks.
  Rect extent() const;
  double share_inside(const Rect& box) const;

 private:
  Vec2 place_of(std::size_t index) const;

  PixelSize size_;
  std::vector<float> amounts_;  // rows from the top
};

}  // namespace fxreel
