#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/geometry.hpp"
#include "base/hash.hpp"

namespace fxreel {

struct PixelSize {
  int width = 0;
  int height = 0;

  constexpr std::size_t area() const {
    return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  }
  constexpr Vec2 as_vector() const { return {static_cast<double>(width), static_cast<double>(height)}; }
  bool operator==(const PixelSize&) const = default;
};

/// "1920x1080".
std::string to_string(PixelSize size);

struct PixelRect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  static constexpr PixelRect all_of(PixelSize size) { return {0, 0, size.width, size.height}; }
  constexpr bool empty() const { return width <= 0 || height <= 0; }
  constexpr PixelSize size() const { return {width, height}; }
  constexpr Rect as_rect() const {
    const Vec2 corner = PixelSize{x, y}.as_vector();
    return {corner, corner + PixelSize{width, height}.as_vector()};
  }
  /// The pixels in here that `bounds` touches.
  PixelRect part_under(const Rect& bounds) const {
    const Rect common = intersection(as_rect(), bounds);
    if (common.empty()) return {};
    const auto left = static_cast<int>(std::floor(common.min.x));
    const auto top = static_cast<int>(std::floor(common.min.y));
    return {left, top, static_cast<int>(std::ceil(common.max.x)) - left,
            static_cast<int>(std::ceil(common.max.y)) - top};
  }
  bool operator==(const PixelRect&) const = default;
};

struct Pixel {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 0;
  bool operator==(const Pixel&) const = default;
};

/// Rows from the top, with no gaps.
class Image {
 public:
  Image() = default;
  explicit Image(PixelSize size, Pixel fill = {}) : size_(size), pixels_(size.area(), fill) {}

  PixelSize size() const { return size_; }
  int width() const { return size_.width; }
  int height() const { return size_.height; }
  std::span<Pixel> pixels() { return pixels_; }
  std::span<const Pixel> pixels() const { return pixels_; }
  std::span<Pixel> row(int y) { return {&at(0, y), static_cast<std::size_t>(size_.width)}; }
  std::span<const Pixel> row(int y) const { return {&at(0, y), static_cast<std::size_t>(size_.width)}; }
  Pixel& at(int x, int y) { return pixels_[offset(x, y)]; }
  const Pixel& at(int x, int y) const { return pixels_[offset(x, y)]; }
  bool operator==(const Image&) const = default;

 private:
  std::size_t offset(int x, int y) const {
    return PixelSize{size_.width, y}.area() + static_cast<std::size_t>(x);
  }

  PixelSize size_;
  std::vector<Pixel> pixels_;
};

enum class Transparency { opaque, transparent };

class VectorImage;

/// An image ready to draw. Its alpha is premultiplied, so filtering leaves no dark fringe.
struct Texture {
  Image image;
  Hash key{};                                 // equal keys mean equal pixels
  std::shared_ptr<const VectorImage> vector;  // if it can be drawn anew at any size
  std::vector<std::string> omissions;         // what could not be had, such as a file that an SVG links to
};

Transparency transparency_of(const Image& image);
void premultiply(Image& image);
/// Additive light has more colour than alpha; its alpha is raised so that it looks the same over black.
void unpremultiply(Image& image);
/// The next mipmap: half the size, rounded down, each pixel the mean of the area that it covers.
Image halved(const Image& image);

}  // namespace fxreel
