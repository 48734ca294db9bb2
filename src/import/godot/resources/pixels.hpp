#pragma once

#include "base/image.hpp"
#include "import/godot/files/object.hpp"

namespace fxreel::godot {

Pixel pixel_from(Color color);
Color color_from(Pixel pixel);

/// Asks `color_at` for each pixel's column and row.
template <class Paint>
Image painted(PixelSize size, const Paint& color_at) {
  Image image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) image.at(x, y) = pixel_from(color_at(x, y));
  }
  return image;
}

/// A size in whole pixels, from 1 to the limit. Refuses one that is larger.
PixelSize checked_size(Vec2 size, const Location& where);

/// An `Image` resource, whose bytes are saved in the file.
class SavedImage {
 public:
  /// Throws an input `Failure`, whose message is the bare reason, for a format that is compressed.
  explicit SavedImage(const Object& image);

  PixelSize size() const { return size_; }
  Color at(int x, int y) const;

 private:
  double channel(std::size_t index) const;

  PixelSize size_;
  Variant::Bytes bytes_;
  std::size_t channels_ = 0;
  std::size_t channel_bytes_ = 0;
  bool is_grey_ = false;
};

}  // namespace fxreel::godot
