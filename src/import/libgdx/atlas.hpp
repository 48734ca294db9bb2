#pragma once

#include "base/image.hpp"
#include "param/value.hpp"

namespace fxreel::libgdx {

/// A picture in a TexturePacker atlas.
struct Region {
  /// As it was before it was packed, from the pixels of its page. Throws `InvalidInput`.
  Image unpacked_from(const Image& pixels) const;

  std::string name;
  int index = -1;  // the number that was taken off the end of its file's name
  Value page;      // the name of an image
  bool is_pixel_art = false;
  PixelRect bounds;  // its corner on the page, and its size when upright
  bool is_turned = false;
  PixelSize margin;  // the clear pixels that were cut off its left and its bottom
  PixelSize whole;
  Location where;
};

/// From an `.atlas` file in the old layout or the new. Throws `InvalidInput`.
std::vector<Region> regions_in(std::string_view bytes, const std::shared_ptr<const Source>& source);

/// For an image's name without its ending. Null if there is none.
const Region* region_called(std::string_view name, const std::vector<Region>& regions);

}  // namespace fxreel::libgdx
