#pragma once

#include <span>

#include "atlas/atlas.hpp"

namespace fxreel {

/// Where rectangles lie on pages.
struct Packing {
  struct Spot {
    std::size_t page = 0;
    PixelSize corner;  // the pixels to its left and above
  };

  std::vector<PixelSize> pages;
  std::vector<Spot> spots;
};

/// The sizes include the padding. Throws a usage `Failure` if they do not fit.
Packing packing_of(std::span<const PixelSize> sizes, const AtlasLayout& layout);

}  // namespace fxreel
