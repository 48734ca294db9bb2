#include "raster/mipmap_cache.hpp"

namespace fxreel {

std::vector<TexelGrid> MipmapCache::levels_of(const std::shared_ptr<const Texture>& texture,
                                              Sampling sampling) {
  const auto grid_of = [](const Image& image) {
    return TexelGrid{const_cast<Pixel*>(image.pixels().data()), image.width(),
                     image.height()};  // only to be read
  };
  std::vector<TexelGrid> grids{grid_of(texture->image)};
  if (sampling != Sampling::mipmap) return grids;

  Chain& chain = chains_[texture->key];
  chain.source = texture;
  chain.is_used = true;
  for (const Image* last = chain.levels.empty() ? &texture->image : &chain.levels.back();
       last->size().area() > 1;)
    last = &chain.levels.emplace_back(halved(*last));
  for (const Image& level : chain.levels) grids.push_back(grid_of(level));
  return grids;
}

void MipmapCache::tidy() {
  constexpr std::size_t idle_budget = 8U << 20U;  // pixels of first mipmaps
  std::size_t idle = 0;
  for (const auto& [key, chain] : chains_)
    idle += chain.is_used || chain.levels.empty() ? 0 : chain.levels.front().size().area();
  std::erase_if(chains_, [idle](const auto& entry) {
    return !entry.second.is_used && (entry.second.source.expired() || idle > idle_budget);
  });
  for (auto& [key, chain] : chains_) chain.is_used = false;
}

}  // namespace fxreel
