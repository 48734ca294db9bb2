#include "studio/thumbnails.hpp"

#include "job/common.hpp"
#include "media/encode/png_writer.hpp"
#include "preview/highlight.hpp"
#include "render/view.hpp"
#include "render/visiting_sink.hpp"

namespace fxreel {

std::string Thumbnails::strip_of(const std::string& scene) {
  constexpr std::size_t most_kept = 300;
  JobContext context = JobContext::current();
  context.threads = 1;  // the viewer comes first
  const JobContext::Binding bound(context);
  const std::scoped_lock lock(mutex_);
  const FileStatus status = status_of_file(scene);
  if (const auto kept = kept_.find(scene); kept != kept_.end() && kept->second.first == status)
    return kept->second.second;
  if (!renderer_) renderer_ = make_renderer(options_, [](const Event&) {});

  Assets assets;
  LoadedScene loaded = load_scene({.name = scene}, assets);
  const Highlight highlight = find_highlight(loaded, Framing::automatic, *renderer_);
  const SceneSettings settings = loaded.scene->settings;
  loaded.screen.size = frame_size;
  loaded = with_output(seen_through(loaded, highlight.view.value_or(loaded.stage.window)),
                       backdrop_of(settings, highlight.too_dark), settings.fps);

  // It starts at the effect's fullest, which is all that shows while it stands still.
  FrameList shown(frames);
  for (int i = 0; i < frames; ++i) {
    const OutputTime time{highlight.loop_start + highlight.loop_length * i / frames};
    shown[static_cast<std::size_t>(i)] =
        std::min(settings.fps.nearest_frame(time), settings.frame_count() - 1);
  }
  FrameList drawn = shown;
  drawn.erase(std::unique(drawn.begin(), drawn.end()), drawn.end());
  std::rotate(shown.begin(), std::ranges::lower_bound(shown, highlight.frame), shown.end());

  Image strip({frame_size.width * frames, frame_size.height});
  VisitingSink sink([&](FrameNumber frame, const Image& image) {
    for (int i = 0; i < frames; ++i) {
      for (int y = 0; y < image.height() && shown[static_cast<std::size_t>(i)] == frame; ++y)
        std::ranges::copy(image.row(y), &strip.at(i * frame_size.width, y));
    }
  });
  FrameSampler sampler(loaded, Quality::standard);
  renderer_->render(sampler, drawn, sink);
  if (kept_.size() >= most_kept) kept_.clear();
  return (kept_[scene] = {status, encode_png(strip, Transparency::opaque)}).second;
}

}  // namespace fxreel
