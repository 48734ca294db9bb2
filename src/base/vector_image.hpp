#pragma once

#include <functional>
#include <list>
#include <memory>
#include <mutex>

#include "base/image.hpp"

namespace fxreel {

/// Some of the pixels that an image has when it is drawn at a size.
struct RasterPart {
  PixelSize whole;
  PixelSize corner;  // the pixels to its left, and above it
  PixelSize size;

  static constexpr RasterPart all_of(PixelSize size) { return {size, {}, size}; }
  bool operator==(const RasterPart&) const = default;
};

/// The nearest, and at least one each way.
PixelSize whole_pixels(Vec2 size);

/// An image that can be drawn at any size. Its pixels depend only on the part that is asked for, and any
/// thread may ask.
class VectorImage {
 public:
  /// Gives premultiplied pixels. It is called by one thread at a time.
  using Rasterizer = std::function<Image(const RasterPart&)>;

  VectorImage(Vec2 size, Hash key, Rasterizer rasterizer)
      : size_(size), key_(key), rasterizer_(std::move(rasterizer)) {}

  /// Its own, in pixels.
  Vec2 size() const { return size_; }
  Image draw(const RasterPart& part) const;
  /// As `draw`, but the last few are remembered.
  std::shared_ptr<const Texture> texture(const RasterPart& part) const;

 private:
  Vec2 size_;
  Hash key_;
  Rasterizer rasterizer_;
  mutable std::mutex mutex_;
  mutable std::list<std::shared_ptr<const Texture>> recent_;  // the latest first
};

/// A texture that stands for a vector image. Its pixels are those of its own size, or fewer if that is large.
Texture texture_for(std::shared_ptr<const VectorImage> vector);

/// The size at one point a pixel.
Vec2 natural_size(const Texture& texture);

/// For a texture that is shown whole at up to so many pixels: itself, unless it is a vector image that can be
/// drawn to suit. `cells` are its columns and rows, each of which gets whole pixels.
std::shared_ptr<const Texture> sharp_at(std::shared_ptr<const Texture> texture, Vec2 pixels,
                                        Vec2 cells = {1, 1});

/// An image that is cut into tiles, and how many texels it has to each of its own pixels.
struct TileTexture {
  std::shared_ptr<const Texture> texture;
  double density = 1;
};

/// As `sharp_at`, but the borders of its own pixels stay on those of texels. `zoom` is how large it is shown.
TileTexture sharp_tiles(std::shared_ptr<const Texture> texture, double zoom);

}  // namespace fxreel
