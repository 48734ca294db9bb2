#pragma once

#include <optional>

#include "base/image.hpp"

namespace fxreel {

/// The part of a stored picture that its container says is meant to be seen.
struct Aperture {
  PixelSize whole;  // of the pictures that it is for
  int left = 0;
  int top = 0;
  PixelSize size;
  std::optional<Vec2> shown_size;  // where only this tells the shape of its pixels

  /// Whether it lies within the picture, and leaves something out.
  bool crops() const {
    return left >= 0 && top >= 0 && size.width > 0 && size.height > 0 && size.width <= whole.width - left &&
           size.height <= whole.height - top && size != whole;
  }
  bool operator==(const Aperture&) const = default;
};

}  // namespace fxreel
