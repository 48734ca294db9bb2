#pragma once

#include <map>

#include "raster/cpu_target.hpp"

namespace fxreel {

/// The smaller versions of textures and their squares, kept for as long as they are likely to be drawn again.
class MipmapCache {
 public:
  /// From the texture itself down. They last until `tidy`.
  std::vector<TexelGrid> levels_of(const std::shared_ptr<const Texture>& texture, Sampling sampling,
                                   Wrap wrap);
  /// For the end of a frame.
  void tidy();

 private:
  struct Chain {
    std::weak_ptr<const Texture> source;
    std::vector<Image> levels;
    std::map<std::size_t, std::vector<TexelGrid::Square>> squares;  // by level
    std::size_t bytes = 0;
    bool is_used = false;
  };

  std::map<Hash, Chain> chains_;
};

}  // namespace fxreel
