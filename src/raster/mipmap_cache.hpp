#pragma once

#include <map>

#include "raster/cpu_target.hpp"

namespace fxreel {

/// The smaller versions of textures, kept for as long as they are likely to be drawn again.
class MipmapCache {
 public:
  /// From the texture itself down. They last until `tidy`.
  std::vector<TexelGrid> levels_of(const std::shared_ptr<const Texture>& texture, Sampling sampling);
  /// For the end of a frame.
  void tidy();

 private:
  struct Chain {
    std::weak_ptr<const Texture> source;
    std::vector<Image> levels;
    bool is_used = false;
  };

  std::map<Hash, Chain> chains_;
};

}  // namespace fxreel
