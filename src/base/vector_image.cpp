#include "base/vector_image.hpp"

#include <algorithm>
#include <cmath>

namespace fxreel {

PixelSize whole_pixels(Vec2 size) {
  const auto side = [](double pixels) { return static_cast<int>(std::max(std::lround(pixels), 1L)); };
  return {side(size.x), side(size.y)};
}

Image VectorImage::draw(const RasterPart& part) const {
  const std::scoped_lock lock(mutex_);
  return rasterizer_(part);
}

std::shared_ptr<const Texture> VectorImage::texture(const RasterPart& part) const {
  const Hash key = Hasher()
                       .add(key_)
                       .add(part.whole.as_vector())
                       .add(part.corner.as_vector())
                       .add(part.size.as_vector())
                       .finish();
  const std::scoped_lock lock(mutex_);
  if (const auto known = std::ranges::find(recent_, key, &Texture::key); known != recent_.end()) {
    recent_.splice(recent_.begin(), recent_, known);
    return recent_.front();
  }
  recent_.push_front(std::make_shared<const Texture>(Texture{rasterizer_(part), key}));

  // The latest two stay whatever their size.
  constexpr std::size_t spare_bytes = 16U << 20U;
  constexpr std::size_t most_kept = 256;
  std::size_t kept = 0;
  std::size_t bytes = 0;
  for (const std::shared_ptr<const Texture>& texture : recent_) {
    if (kept >= 2) bytes += texture->image.pixels().size_bytes();
    if (bytes > spare_bytes || kept == most_kept) break;
    ++kept;
  }
  recent_.resize(kept);
  return recent_.front();
}

Texture texture_for(std::shared_ptr<const VectorImage> vector) {
  constexpr double longest_side = 2048;
  const Vec2 size = vector->size();
  const PixelSize pixels = whole_pixels(size * std::min(longest_side / std::max(size.x, size.y), 1.0));
  Texture texture = *vector->texture(RasterPart::all_of(pixels));
  texture.vector = std::move(vector);
  return texture;
}

Vec2 natural_size(const Texture& texture) {
  return texture.vector ? texture.vector->size() : texture.image.size().as_vector();
}

std::shared_ptr<const Texture> sharp_at(std::shared_ptr<const Texture> texture, Vec2 pixels, Vec2 cells) {
  if (!texture || !texture->vector) return texture;
  // Powers of two, so that the mipmaps of one size match the next, and nothing jumps as sprites grow.
  const auto side = [](double wanted, double count) {
    constexpr double longest_side = 4096;
    double cell = 1;
    while (cell * count < wanted * 1.5 && 2 * cell * count <= longest_side) cell *= 2;
    return cell * count;
  };
  return texture->vector->texture(
      RasterPart::all_of(whole_pixels({side(pixels.x, cells.x), side(pixels.y, cells.y)})));
}

TileTexture sharp_tiles(std::shared_ptr<const Texture> texture, double zoom) {
  if (!texture->vector) return {std::move(texture), 1};
  const Vec2 size = texture->vector->size();
  const auto fits = [size](double density) {
    constexpr double longest_side = 16'384;
    constexpr double most_pixels = 4096 * 4096;
    return std::max(size.x, size.y) * density <= longest_side &&
           size.x * size.y * density * density <= most_pixels;
  };
  const double wanted = std::abs(zoom - std::round(zoom)) < 1e-6 ? std::round(zoom) : std::ceil(2 * zoom);
  double density = std::clamp(wanted, 1.0, 4096.0);
  while (!fits(density)) density = density > 1 ? density - 1 : density / 2;
  return {texture->vector->texture(RasterPart::all_of(whole_pixels(size * density))), density};
}

}  // namespace fxreel
