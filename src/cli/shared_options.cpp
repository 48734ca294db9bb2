#include "cli/shared_options.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <utility>

#include "base/cores.hpp"
#include "base/limits.hpp"
#include "scene/loop_messages.hpp"

namespace fxreel {
namespace {

PixelSize size_of(const std::string& text) {
  const std::optional<PixelSize> size = parse_size(text);
  if (!size) {
    refuse_value(option::size,
                 fmt::format("a size such as 1920x1080, with sides from 1 to {}", limits::output_side), text);
  }
  return *size;
}

std::optional<int> egl_device_of(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.one(option::egl_device);
  if (!text) return std::nullopt;
  const std::int64_t number = parse_integer(*text).value_or(-1);
  if (number < 0 || !std::in_range<int>(number)) refuse_value(option::egl_device, "a device's number", *text);
  return static_cast<int>(number);
}

void check_standard_output(const Arguments& arguments) {
  if (arguments.has(option::json))
    throw Failure(Fault::usage, "-o - and --json both write to standard output");
  if (isatty(STDOUT_FILENO) == 1)
    throw Failure(Fault::usage,
                  "-o -: standard output is a terminal; send the frames to a program or a file");
}

}  // namespace

std::vector<Option> with_scene_options(std::vector<Option> own) {
  own.insert(own.end(),
             {option::device, option::size, option::target, option::target_file, option::fps, option::seed,
              option::set, option::variant, option::loop, option::quality, option::backend,
              option::egl_device, option::plain, option::threads, option::json, option::quiet});
  return own;
}

void refuse_value(const Option& option, std::string_view expected, std::string_view found) {
  throw Failure(Fault::usage, fmt::format("{}: expected {}, found \"{}\"", split(option.names, ',').back(),
                                          expected, found));
}

std::vector<std::string> values_of(const Arguments& arguments, const Option& option) {
  const std::span<const std::string> values = arguments.all(option);
  return {values.begin(), values.end()};
}

std::vector<std::string> listed_values_of(const Arguments& arguments, const Option& option) {
  std::vector<std::string> values;
  for (const std::string& list : arguments.all(option)) {
    for (const std::string_view item : split(list, ',')) {
      if (values.emplace_back(trimmed(item)).empty()) refuse_value(option, "a list with no empty item", list);
    }
  }
  return values;
}

std::optional<int> number_of(const Arguments& arguments, const Option& option, int least, int most) {
  const std::optional<std::string> text = arguments.one(option);
  if (!text) return std::nullopt;
  const std::int64_t number = parse_integer(*text).value_or(-1);
  if (number < least || number > most)
    refuse_value(option, fmt::format("a number from {} to {}", least, most), *text);
  return static_cast<int>(number);
}

std::optional<Seconds> time_of(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.one(option::time);
  if (!text) return std::nullopt;
  const Seconds seconds = parse_number(*text).value_or(-1);
  if (seconds < 0 || seconds > limits::seconds)
    refuse_value(option::time, fmt::format("seconds from 0 to {}", limits::seconds), *text);
  return seconds;
}

SceneOptions scene_options_of(const Arguments& arguments) {
  const std::optional<std::string> size = arguments.one(option::size);
  return {.devices = values_of(arguments, option::device),
          .size = size ? std::optional(size_of(*size)) : std::nullopt,
          .targets = values_of(arguments, option::target),
          .target_file = arguments.one(option::target_file),
          .fps = arguments.one(option::fps),
          .seed = arguments.one(option::seed),
          .settings = values_of(arguments, option::set),
          .variants = values_of(arguments, option::variant),
          .loop = arguments.has(option::loop)};
}

DrawOptions draw_options_of(const Arguments& arguments) {
  DrawOptions options{.backend = choice_of(arguments, option::backend, Backend::automatic),
                      .egl_device = egl_device_of(arguments),
                      .plain = arguments.has(option::plain)};
  if (arguments.has(option::quality))
    options.quality = choice_of(arguments, option::quality, Quality::standard);
  if (options.egl_device && options.backend == Backend::osmesa)
    throw Failure(Fault::usage, "--egl-device is not for --backend osmesa");
  return options;
}

FrameOptions frame_options_of(const Arguments& arguments, const Option& frames, const Option& shard) {
  const std::string share = arguments.one(shard).value_or("0/1");
  const std::optional<Shard> parsed = Shard::parse(share);
  if (!parsed) refuse_value(shard, "I/N with I from 0 to N - 1, such as 0/4", share);
  return {arguments.one(frames), time_of(arguments), *parsed};
}

EncoderOptions encoder_options_of(const Arguments& arguments, std::string_view output) {
  if (container_named_by(output) == Container::raw) check_standard_output(arguments);
  EncoderOptions options{.codec_options = values_of(arguments, option::codec_option)};
  if (arguments.has(option::codec)) options.codec = choice_of(arguments, option::codec, VideoCodec::h264);
  if (const std::optional<std::string> text = arguments.one(option::bit_depth)) {
    const std::int64_t bits = parse_integer(*text).value_or(0);
    if (bits != 8 && bits != 10 && bits != 16) refuse_value(option::bit_depth, "8, 10 or 16", *text);
    options.bit_depth = static_cast<int>(bits);
  }
  return options;
}

std::vector<SceneRequest> scene_requests(const Arguments& arguments, const std::string& scene) {
  return scene_requests(scene, scene_options_of(arguments), draw_options_of(arguments).level());
}

JobContext job_context_of(const Arguments& arguments) {
  JobContext context = JobContext::current();
  context.threads = number_of(arguments, option::threads, 1, limits::threads)
                        .value_or(std::min(usable_cores(), limits::threads));
  limit_driver_threads(context.threads);
  return context;
}

Value with_loop(Value result, const LoadedScene& loaded) {
  if (loaded.loop) result.set("loop", loop_as_value(*loaded.loop, *loaded.scene));
  return result;
}

}  // namespace fxreel
