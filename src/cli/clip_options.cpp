#include "cli/clip_options.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cmath>

#include "cli/console.hpp"
#include "cli/shared_options.hpp"

namespace fxreel {
namespace {

Effort effort_for(Quality quality) {
  if (quality == Quality::standard) return Effort::balanced;
  return quality == Quality::draft ? Effort::quickest : Effort::best;
}

void check_standard_output(const Arguments& arguments) {
  if (arguments.has(option::json))
    throw Failure(Fault::usage, "-o - and --json both write to standard output");
  if (isatty(STDOUT_FILENO) == 1)
    throw Failure(Fault::usage,
                  "-o -: standard output is a terminal; send the frames to a program or a file");
}

void warn_of_missed_loudness(const std::string& clip, const Mastering& mastering) {
  constexpr Lufs tolerance = 0.5;  // that of EBU R 128
  if (!mastering.wanted) return;
  if (!mastering.reached) {
    print_message(fmt::format(
        R"({}: warning: the sound is silent, or too faint to measure, so "loudness" does nothing)", clip));
  } else if (std::abs(*mastering.reached - *mastering.wanted) > tolerance) {
    print_message(fmt::format(
        R"({}: warning: the sound reaches {:.1f} LUFS, not the "loudness" of {}; its peaks leave no room for more)",
        clip, *mastering.reached, *mastering.wanted));
  }
}

void print_clip_notes(const ClipRequest& request, bool quiet) {
  const ClipSettings settings = plan_clip(request);
  const std::string_view title = traits_of(settings.format.codec).title;
  if (const PixelSize written = settings.format.written_size(request.size); written != request.size) {
    print_message(
        fmt::format("{}: warning: {} needs even sides, so {} is padded to {} by repeating its last pixels",
                    request.name, title, to_string(request.size), to_string(written)));
  }
  if (request.sound && !settings.sound)
    print_message(
        fmt::format("{}: warning: {} holds no sound, so the scene's is left out", request.name, title));
  if (settings.sound) warn_of_missed_loudness(request.name, settings.sound->mastering());
  if (settings.format.container == Container::raw && !quiet) {
    print_message(
        fmt::format("read the frames with: ffmpeg -f rawvideo -pixel_format rgba -video_size {} "
                    "-framerate {} -i -",
                    to_string(request.size), to_string(request.fps)));
  }
}

}  // namespace

ClipRequest clip_request_of(const Arguments& arguments, const std::string& name) {
  if (container_named_by(name) == Container::raw) check_standard_output(arguments);
  const RenderOptions options(arguments);
  ClipRequest request{.name = name, .effort = effort_for(options.quality), .threads = options.threads};
  if (arguments.has(option::codec)) request.codec = choice_of(arguments, option::codec, VideoCodec::h264);
  for (const std::string& text : arguments.all(option::codec_option)) {
    auto [key, value] = key_and_value(option::codec_option, text);
    request.options.push_back({std::move(key), std::move(value)});
  }
  return request;
}

void write_clip(const ClipRequest& request, bool quiet, const std::function<void(Sink&)>& fill) {
  print_clip_notes(request, quiet);
  fill(*open_clip_sink(request));
}

}  // namespace fxreel
