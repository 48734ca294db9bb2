#pragma once

#include <optional>
#include <vector>

#include "base/image.hpp"

namespace fxreel {

/// Fills a page from the top, and remembers only the lower edge of what it has placed.
class Skyline {
 public:
  explicit Skyline(PixelSize page) : page_(page) {}

  /// As high as it can go, and then as far left. Gives the pixels to its left and above, if it fits.
  std::optional<PixelSize> place(PixelSize size);

 private:
  /// It reaches to the next one, or to the page's edge.
  struct Step {
    int left = 0;
    int depth = 0;
  };

  PixelSize page_;
  std::vector<Step> steps_{Step()};
};

}  // namespace fxreel
