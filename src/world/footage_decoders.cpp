#include "world/footage_decoders.hpp"

#include <cstdint>
#include <map>
#include <optional>

#include "media/footage/video_reader.hpp"

namespace fxreel {
namespace {

/// One layer's way through its file.
struct Spool {
  explicit Spool(const std::shared_ptr<const MediaIndex>& file) : reader(file) {}

  VideoReader reader;
  std::shared_ptr<const Texture> texture;  // the last that was asked for
  std::optional<Seconds> time;             // that it was asked for
  std::uint64_t moved_at = 0;              // the count of requests when that time was new
  std::uint64_t used_at = 0;
};

struct Spools {
  std::map<std::pair<const Layer*, const MediaIndex*>, Spool> by_viewer;
  std::uint64_t requests = 0;
};

Spools& spools_of_this_thread() {
  thread_local Spools spools;
  return spools;
}

}  // namespace

std::shared_ptr<const Texture> footage_frame(const FootageRequest& request, const Layer& viewer,
                                             Seconds time) {
  Spools& spools = spools_of_this_thread();
  Spool& spool = spools.by_viewer.try_emplace({&viewer, request.file.get()}, request.file).first->second;
  spool.used_at = ++spools.requests;
  if (spool.time != time) {
    // Every layer that still shows has been drawn since this one last moved.
    std::erase_if(spools.by_viewer,
                  [&spool](const auto& other) { return other.second.used_at < spool.moved_at; });
    spool.time = time;
    spool.moved_at = spool.used_at;
  }

  const Hash key = Hasher()
                       .add(request.file->version.hash)
                       .add(static_cast<double>(request.frame))
                       .add(static_cast<double>(request.field))
                       .add(request.halvings)
                       .finish();
  if (spool.texture && spool.texture->key == key) return spool.texture;
  Image image = spool.reader.frame(request.frame, request.field);
  if (request.file->video->format_of(request.frame).may_be_transparent) premultiply(image);
  for (int i = 0; i < request.halvings; ++i) image = halved(image);
  return spool.texture = std::make_shared<const Texture>(Texture{std::move(image), key});
}

std::size_t open_footage_count() { return spools_of_this_thread().by_viewer.size(); }

}  // namespace fxreel
