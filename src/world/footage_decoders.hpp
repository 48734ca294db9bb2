#pragma once

#include <functional>
#include <map>
#include <memory>

#include "base/units.hpp"
#include "media/footage/media_index.hpp"
#include "media/sound/sound_window.hpp"

namespace fxreel {

class VideoReader;

struct FootageRequest {
  std::shared_ptr<const MediaIndex> file;
  FrameNumber frame = 0;
  VideoField field = VideoField::first;
  int halvings = 0;  // as for a mipmap
};

/// A decoder for each layer that is being drawn. One is closed once other footage has moved on without it.
class FootageDecoders {
 public:
  /// The address of what plays it: a layer, or a shader's input.
  using User = const void*;

  /// A frame, ready to draw. The result depends on the request alone.
  std::shared_ptr<const Texture> frame(const FootageRequest& request, User user, Seconds time);
  /// Opens it on first use.
  SoundWindow& sound(User user, const std::function<SoundWindow()>& open);
  std::size_t open_count() const { return open_.size(); }

 private:
  struct Open {
    std::shared_ptr<VideoReader> reader;
    std::shared_ptr<const Texture> texture;  // the last that was asked for
    std::optional<Seconds> time;             // that it was asked for
    std::uint64_t moved_at = 0;              // the count of requests when that time was new
    std::uint64_t used_at = 0;
  };

  std::map<User, Open> open_;
  std::map<User, std::shared_ptr<SoundWindow>> sounds_;
  std::uint64_t requests_ = 0;
};

}  // namespace fxreel
