#include "world/footage_decoders.hpp"

#include "media/footage/video_reader.hpp"

namespace fxreel {

std::shared_ptr<const Texture> FootageDecoders::frame(const FootageRequest& request, User user,
                                                      Seconds time) {
  Open& decoder = open_[user];
  if (!decoder.reader) decoder.reader = std::make_shared<VideoReader>(request.file);
  decoder.used_at = ++requests_;
  if (decoder.time != time) {
    // Every layer that still shows has been drawn since this one last moved.
    std::erase_if(open_, [&decoder](const auto& other) { return other.second.used_at < decoder.moved_at; });
    decoder.time = time;
    decoder.moved_at = decoder.used_at;
  }

  const Hash key = Hasher()
                       .add(request.file->version.hash)
                       .add(static_cast<double>(request.frame))
                       .add(static_cast<double>(request.field))
                       .add(request.halvings)
                       .finish();
  if (decoder.texture && decoder.texture->key == key) return decoder.texture;
  Image image = decoder.reader->frame(request.frame, request.field);
  if (request.file->video->format_of(request.frame).may_be_transparent) premultiply(image);
  for (int i = 0; i < request.halvings; ++i) image = halved(image);
  return decoder.texture = std::make_shared<const Texture>(Texture{std::move(image), key});
}

SoundWindow& FootageDecoders::sound(User user, const std::function<SoundWindow()>& open) {
  std::shared_ptr<SoundWindow>& window = sounds_[user];
  if (!window) window = std::make_shared<SoundWindow>(open());
  return *window;
}

}  // namespace fxreel
