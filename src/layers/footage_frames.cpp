#include "layers/footage_frames.hpp"

#include <cstdint>
#include <map>
#include <optional>

#include "media/video_reader.hpp"

namespace fxreel {
namespace {

/// One layer's way through its file.
struct Reel {
  explicit Reel(const std::shared_ptr<const MediaIndex>& file) : reader(file) {}

  VideoReader reader;
  std::shared_ptr<const Texture> texture;  // the last that was asked for
  std::optional<Seconds> time;             // that it was asked for
  std::uint64_t moved_at = 0;              // the count of requests when that time was new
  std::uint64_t used_at = 0;
};

struct Reels {
  std::map<std::pair<const Layer*, const MediaIndex*>, Reel> by_viewer;
  std::uint64_t requests = 0;
};

Reels& reels_of_this_thread() {
  thread_local Reels reels;
  return reels;
}

}  // namespace

std::shared_ptr<const Texture> footage_frame(const FootageRequest& request, const Layer& viewer, Seconds time) {
  Reels& reels = reels_of_this_thread();
  Reel& reel = reels.by_viewer.try_emplace({&viewer, request.file.get()}, request.file).first->second;
  reel.used_at = ++reels.requests;
  if (reel.time != time) {
    // Every layer that still shows has been drawn since this one last moved.
    std::erase_if(reels.by_viewer, [&reel](const auto& other) { return other.second.used_at < reel.moved_at; });
    reel.time = time;
    reel.moved_at = reel.used_at;
  }

  const Hash key =
      Hasher().add(request.file->hash).add(static_cast<double>(request.frame)).add(request.halvings).finish();
  if (reel.texture && reel.texture->key == key) return reel.texture;
  Image image = reel.reader.frame(request.frame);
  if (request.file->video->may_be_transparent) premultiply(image);
  for (int i = 0; i < request.halvings; ++i) image = halved(image);
  return reel.texture = std::make_shared<const Texture>(Texture{std::move(image), key});
}

std::size_t open_footage_count() { return reels_of_this_thread().by_viewer.size(); }

}  // namespace fxreel
