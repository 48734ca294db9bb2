#include "job/clips.hpp"

#include <fmt/format.h>

#include <cmath>

namespace fxreel {
namespace {

Effort effort_for(Quality quality) {
  if (quality == Quality::standard) return Effort::balanced;
  return quality == Quality::draft ? Effort::quickest : Effort::best;
}

void warn_of_missed_loudness(const std::string& clip, const Mastering& mastering, const EventHandler& tell) {
  constexpr Lufs tolerance = 0.5;  // that of EBU R 128
  if (!mastering.wanted) return;
  if (!mastering.reached) {
    tell(event::Warning{fmt::format(
        R"({}: warning: the sound is silent, or too faint to measure, so "loudness" does nothing)", clip)});
  } else if (std::abs(*mastering.reached - *mastering.wanted) > tolerance) {
    tell(event::Warning{fmt::format(
        R"({}: warning: the sound reaches {:.1f} LUFS, not the "loudness" of {}; its peaks leave no room for more)",
        clip, *mastering.reached, *mastering.wanted)});
  }
}

void tell_of_clip(const ClipRequest& request, const EventHandler& tell) {
  const ClipSettings settings = plan_clip(request);
  const std::string_view title = traits_of(settings.format.codec).title;
  if (const PixelSize written = settings.format.written_size(request.size); written != request.size) {
    tell(event::Warning{
        fmt::format("{}: warning: {} needs even sides, so {} is padded to {} by repeating its last pixels",
                    request.name, title, to_string(request.size), to_string(written))});
  }
  if (request.sound && !settings.sound)
    tell(event::Warning{
        fmt::format("{}: warning: {} holds no sound, so the scene's is left out", request.name, title)});
  if (!request.captions.captions.empty() && settings.captions.captions.empty()) {
    tell(event::Warning{fmt::format(
        R"({}: warning: {} holds no track of captions, so it is left out; the "mode" "burn" draws them)",
        request.name, request.target ? "a store's clip" : title)});
  }
  if (settings.sound) warn_of_missed_loudness(request.name, settings.sound->mastering(), tell);
  if (settings.format.container == Container::raw) {
    tell(
        event::Note{fmt::format("read the frames with: ffmpeg -f rawvideo -pixel_format rgba -video_size {} "
                                "-framerate {} -i -",
                                to_string(request.size), to_string(request.fps))});
  }
}

}  // namespace

ClipRequest clip_request_of(const std::string& name, const EncoderOptions& options, Quality quality) {
  ClipRequest request{.name = name,
                      .bits = options.bit_depth,
                      .effort = effort_for(quality),
                      .threads = JobContext::current().threads,
                      .codec = options.codec};
  for (const std::string& text : options.codec_options) {
    auto [key, value] = key_and_value(field::codec_option, text);
    request.options.push_back({std::move(key), std::move(value)});
  }
  return request;
}

std::unique_ptr<Sink> start_clip(const ClipRequest& request, const EventHandler& tell) {
  tell_of_clip(request, tell);
  return open_clip_sink(request);
}

}  // namespace fxreel
