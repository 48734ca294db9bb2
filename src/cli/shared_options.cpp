#include "cli/shared_options.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/cores.hpp"
#include "base/limits.hpp"
#include "cli/console.hpp"
#include "cli/target_options.hpp"
#include "media/footage/stream_reader.hpp"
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

std::vector<ScreenChoice> screens_of(const Arguments& arguments) {
  if (arguments.has(option::device) && arguments.has(option::size))
    throw Failure(Fault::usage, "give --device or --size, not both");
  if (const auto size = arguments.one(option::size)) return {size_of(*size)};
  std::vector<ScreenChoice> screens;
  for (const std::string& device : arguments.all(option::device))
    screens.emplace_back(DeviceChoice::parse(device));
  if (screens.empty()) screens.emplace_back(CanvasScreen{});
  return screens;
}

std::vector<Override> overrides_of(const Arguments& arguments) {
  std::vector<Override> overrides;
  for (const std::string& text : arguments.all(option::set)) {
    const auto [key, value] = key_and_value(option::set, text);
    overrides.push_back(Override::from_option(key, value, "--set " + text));
  }
  for (const Option& shortcut : {option::fps, option::seed}) {
    if (const auto text = arguments.one(shortcut)) {
      overrides.push_back(Override::from_option(std::string(shortcut.names.substr(2)), *text,
                                                fmt::format("{} {}", shortcut.names, *text)));
    }
  }
  return overrides;
}

std::optional<int> egl_device_of(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.one(option::egl_device);
  if (!text) return std::nullopt;
  const std::int64_t number = parse_integer(*text).value_or(-1);
  if (number < 0 || !std::in_range<int>(number)) refuse_value(option::egl_device, "a device's number", *text);
  return static_cast<int>(number);
}

int threads_of(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.one(option::threads);
  if (!text) return std::min(usable_cores(), limits::threads);
  const std::int64_t count = parse_integer(*text).value_or(0);
  if (count < 1 || count > limits::threads)
    refuse_value(option::threads, fmt::format("a number from 1 to {}", limits::threads), *text);
  return static_cast<int>(count);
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

std::pair<std::string, std::string> key_and_value(const Option& option, const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos) refuse_value(option, "KEY=VALUE", text);
  return {std::string(trimmed(std::string_view(text).substr(0, equals))), text.substr(equals + 1)};
}

std::optional<OutputTime> time_of(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.one(option::time);
  if (!text) return std::nullopt;
  const Seconds seconds = parse_number(*text).value_or(-1);
  if (seconds < 0 || seconds > limits::seconds)
    refuse_value(option::time, fmt::format("seconds from 0 to {}", limits::seconds), *text);
  return OutputTime{seconds};
}

RenderOptions::RenderOptions(const Arguments& arguments)
    : quality(choice_of(arguments, option::quality, Quality::standard)),
      backend(choice_of(arguments, option::backend, Backend::automatic)),
      threads(threads_of(arguments)),
      options{egl_device_of(arguments), arguments.has(option::plain)} {
  if (options.egl_device && backend == Backend::osmesa)
    throw Failure(Fault::usage, "--egl-device is not for --backend osmesa");
}

std::unique_ptr<Renderer> RenderOptions::make_renderer(Drivers allowed) const {
  limit_driver_threads(threads);
  limit_decoder_threads(threads);
  Driver driver(backend, allowed, options);
  for (const Probe& gpu : driver.distrusted()) {
    print_message(fmt::format("warning: {} on {} is not used: {}; drawing with {} instead", gpu.info.renderer,
                              gpu.info.platform, gpu.problem.value_or(""), driver.info().renderer));
  }
  return std::make_unique<Renderer>(std::move(driver), threads);
}

std::vector<SceneRequest> scene_requests(const Arguments& arguments, const std::string& scene) {
  const std::span<const std::string> variants = arguments.all(option::variant);
  const std::vector<Override> overrides = overrides_of(arguments);
  std::vector<SceneRequest> requests;
  for (const ScreenChoice& screen : screens_of(arguments)) {
    requests.push_back(
        {scene, screen, {variants.begin(), variants.end()}, overrides, arguments.has(option::loop)});
  }
  return for_each_target(arguments, std::move(requests));
}

void print_loop(const LoadedScene& loaded, const Arguments& arguments) {
  if (!loaded.loop || arguments.has(option::quiet)) return;
  for (const std::string& line : loop_lines(*loaded.loop, *loaded.scene)) print_message(line);
}

Value with_loop(Value result, const LoadedScene& loaded) {
  if (loaded.loop) result.set("loop", loop_as_value(*loaded.loop, *loaded.scene));
  return result;
}

std::vector<LoadedScene> load_scenes(std::span<const SceneRequest> requests, Assets& assets) {
  Diagnostics diagnostics;
  std::vector<LoadedScene> scenes;
  for (const SceneRequest& request : requests) {
    try {
      diagnostics.add(scenes.emplace_back(load_scene(request, assets)).warnings);
    } catch (const InvalidInput& invalid) {
      diagnostics.add(invalid.diagnostics());
    }
  }
  diagnostics.throw_if_failed();
  print_diagnostics(diagnostics);
  return scenes;
}

}  // namespace fxreel
