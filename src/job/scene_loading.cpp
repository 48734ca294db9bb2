#include "job/scene_loading.hpp"

#include <algorithm>

#include "scene/loop_messages.hpp"
#include "stores/store_settings.hpp"

namespace fxreel {
namespace {

std::vector<ScreenChoice> screens_of(const SceneOptions& options) {
  if (!options.devices.empty() && options.size)
    refuse_request("give {} or {}, not both", field::device, field::size);
  if (options.size) return {*options.size};
  std::vector<ScreenChoice> screens;
  screens.reserve(options.devices.size());
  for (const std::string& device : options.devices) screens.emplace_back(DeviceChoice::parse(device));
  if (screens.empty()) screens.emplace_back(CanvasScreen{});
  return screens;
}

std::vector<Override> overrides_of(const SceneOptions& options) {
  std::vector<Override> overrides;
  for (const std::string& text : options.settings) {
    const auto [key, value] = key_and_value(field::set, text);
    overrides.push_back(Override::from_option(key, value, fmt::format("{} {}", field::set, text)));
  }
  for (const auto& [shortcut, text] :
       {std::pair(field::fps, options.fps), std::pair(field::seed, options.seed)}) {
    if (text)
      overrides.push_back(
          Override::from_option(std::string(shortcut.name), *text, fmt::format("{} {}", shortcut, *text)));
  }
  return overrides;
}

/// The target's screen, or the one that was asked for if it has the target's size.
DeviceChoice screen_of_target(const TargetChoice& choice, const ScreenChoice& asked) {
  const std::vector<PixelSize> sizes = choice.sizes();
  const auto take = [&](DeviceChoice screen, PixelSize size) {
    screen.orientation = orientation_of(size.as_vector());
    return screen;
  };
  DeviceChoice own{choice.target.as_device(), choice.target.name};
  if (std::holds_alternative<CanvasScreen>(asked)) return sizes.size() == 1 ? take(own, sizes.front()) : own;

  const auto* device = std::get_if<DeviceChoice>(&asked);
  for (const PixelSize size : sizes) {
    if (device == nullptr && std::get<PixelSize>(asked) == size) return take(own, size);
    if (device == nullptr) continue;
    const auto orientation = device->orientation ? device->orientation : orientation_of(size.as_vector());
    if (device->device.screen(orientation).size != size) continue;
    DeviceChoice both = *device;
    both.device.names.insert(both.device.names.end(), own.device.names.begin(), own.device.names.end());
    return sizes.size() == 1 ? take(both, size) : both;
  }
  throw Failure(Fault::usage,
                fmt::format("{} contradicts {} {}, which is {}; \"fxreel list targets\" shows others",
                            device != nullptr ? field::device : field::size, field::target,
                            choice.target.name, to_string(sizes.front())));
}

}  // namespace

TargetTable target_table_of(const SceneOptions& options) {
  return options.target_file ? TargetTable(*options.target_file) : TargetTable();
}

std::vector<SceneRequest> scene_requests(const std::string& scene, const SceneOptions& options,
                                         Quality quality) {
  const std::vector<Override> overrides = overrides_of(options);
  std::vector<SceneRequest> requests;
  for (const ScreenChoice& screen : screens_of(options))
    requests.push_back({scene, screen, options.variants, overrides, options.loop});
  if (options.targets.empty()) {
    if (options.target_file) refuse_request("{} needs {}", field::target_file, field::target);
    return requests;
  }
  if (requests.size() > 1) refuse_request("repeat {} or {}, not both", field::device, field::target);
  if (quality == Quality::draft)
    refuse_request("{} draft halves the size, which contradicts {}", field::quality, field::target);
  const TargetTable table = target_table_of(options);
  std::vector<SceneRequest> targeted;
  for (const std::string& name : options.targets) {
    SceneRequest& request = targeted.emplace_back(requests.front());
    request.target = std::make_shared<const TargetChoice>(table.choose(name));
    request.screen = screen_of_target(*request.target, request.screen);
    request.rates = request.target->target.rate_rule();
  }
  return targeted;
}

std::vector<LoadedScene> load_scenes(std::span<const SceneRequest> requests, Assets& assets,
                                     const EventHandler& tell) {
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
  tell(event::Diagnosed{diagnostics});
  return scenes;
}

void tell_of_loop(const LoadedScene& loaded, const EventHandler& tell) {
  if (!loaded.loop) return;
  for (std::string& line : loop_lines(*loaded.loop, *loaded.scene)) tell(event::Note{std::move(line)});
}

void check_for_target(const SceneRequest& request, const LoadedScene& loaded, Diagnostics& diagnostics) {
  if (!request.target) return;
  const StoreTarget& target = request.target->target;
  const SceneSettings& settings = loaded.scene->settings;
  const auto report = [&](const char* key, const auto& check) {
    try {
      check();
    } catch (const Failure& refusal) {
      diagnostics.error({std::make_shared<const Source>(Source{request.name, {}, refusal.fault()})}, key,
                        refusal.what());
    }
  };
  report("background",
         [&] { check_opaque(target, Picture{.background = settings.background}.transparency()); });
  report("duration", [&] {
    check_length(target, frames_for_store(target, settings.duration, settings.fps), settings.fps);
  });
}

}  // namespace fxreel
