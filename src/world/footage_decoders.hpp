#pragma once

#include <memory>

#include "media/footage/media_index.hpp"
#include "world/layer.hpp"

namespace fxreel {

struct FootageRequest {
  std::shared_ptr<const MediaIndex> file;
  FrameNumber frame = 0;
  VideoField field = VideoField::first;
  int halvings = 0;  // as for a mipmap
};

/// A frame, ready to draw. The result depends on the request alone. Each thread keeps a decoder for each
/// layer that it is drawing, and closes it once other footage has moved on without that layer.
std::shared_ptr<const Texture> footage_frame(const FootageRequest& request, const Layer& viewer,
                                             Seconds time);

/// How many decoders this thread keeps.
std::size_t open_footage_count();

}  // namespace fxreel
