#include "raster/mipmap_cache.hpp"

namespace fxreel {

namespace {

constexpr std::size_t most_squared =
    std::size_t{400} * 400;  // texels; the squares of more would not stay in the CPU's cache

TexelGrid grid_of(const Image& image) {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): an input's grid is only read
  return {const_cast<Pixel*>(image.pixels().data()), image.width(), image.height()};
}

std::vector<TexelGrid::Square> squares_of(const TexelGrid& grid) {
  const auto at = [&grid](int x, int y) {
    return *grid.bytes_at(std::clamp(x, 0, grid.width - 1), std::clamp(y, 0, grid.height - 1));
  };
  std::vector<TexelGrid::Square> squares;
  squares.reserve(PixelSize{grid.width + 1, grid.height + 1}.area());
  for (int y = 0; y <= grid.height; ++y) {
    for (int x = 0; x <= grid.width; ++x)
      squares.push_back({at(x - 1, y - 1), at(x, y - 1), at(x - 1, y), at(x, y)});
  }
  return squares;
}

}  // namespace

std::vector<TexelGrid> MipmapCache::levels_of(const std::shared_ptr<const Texture>& texture,
                                              Sampling sampling, Wrap wrap) {
  std::vector<TexelGrid> grids{grid_of(texture->image)};
  if (sampling == Sampling::nearest) return grids;

  Chain& chain = chains_[texture->key];
  chain.source = texture;
  chain.is_used = true;
  if (sampling == Sampling::mipmap) {
    for (const Image* last = chain.levels.empty() ? &texture->image : &chain.levels.back();
         last->size().area() > 1;) {
      last = &chain.levels.emplace_back(halved(*last));
      chain.bytes += last->pixels().size_bytes();
    }
    for (const Image& level : chain.levels) grids.push_back(grid_of(level));
  }
  for (std::size_t level = 0; level < grids.size() && wrap == Wrap::clamp; ++level) {
    if (PixelSize{grids[level].width, grids[level].height}.area() > most_squared) continue;
    const auto [squares, is_new] = chain.squares.try_emplace(level);
    if (is_new) chain.bytes += std::span(squares->second = squares_of(grids[level])).size_bytes();
    grids[level].squares = squares->second.data();
  }
  return grids;
}

void MipmapCache::tidy() {
  constexpr std::size_t idle_budget = 32U << 20U;  // bytes
  std::size_t idle = 0;
  for (const auto& [key, chain] : chains_) idle += chain.is_used ? 0 : chain.bytes;
  std::erase_if(chains_, [idle](const auto& entry) {
    return !entry.second.is_used && (entry.second.source.expired() || idle > idle_budget);
  });
  for (auto& [key, chain] : chains_) chain.is_used = false;
}

}  // namespace fxreel
