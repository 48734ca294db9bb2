#pragma once

#include <map>
#include <utility>

#include "raster/path_mask.hpp"

namespace fxreel {

/// Keeps the masks of the last frame's paths, so that a title at rest is rasterised once.
class MaskCache {
 public:
  /// `key` is the path's content key.
  const Primitives& primitives(const VectorPath& path, Hash key, const PixelRect& area) {
    key = Hasher().add(key).add(area.as_rect().min).add(area.as_rect().max).finish();
    if (!used_.contains(key)) used_.insert(earlier_.extract(key));
    if (!used_.contains(key)) used_.emplace(key, masked_primitives(path, area));
    return used_.at(key);
  }

  /// Drops those that the frame before did not use.
  void start_frame() { earlier_ = std::exchange(used_, {}); }

 private:
  std::map<Hash, Primitives> used_;
  std::map<Hash, Primitives> earlier_;
};

}  // namespace fxreel
