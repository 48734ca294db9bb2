#include "cli/target_options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/shared_options.hpp"
#include "stores/store_settings.hpp"

namespace fxreel {
namespace {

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
  throw Failure(
      Fault::usage,
      fmt::format("{} contradicts --target {}, which is {}; \"fxreel list targets\" shows others",
                  device != nullptr ? "--device" : "--size", choice.target.name, to_string(sizes.front())));
}

}  // namespace

TargetTable target_table_of(const Arguments& arguments) {
  const std::optional<std::string> file = arguments.one(option::target_file);
  return file ? TargetTable(*file) : TargetTable();
}

std::vector<SceneRequest> for_each_target(const Arguments& arguments, std::vector<SceneRequest> requests) {
  if (!arguments.has(option::target)) {
    if (arguments.has(option::target_file)) throw Failure(Fault::usage, "--target-file needs --target");
    return requests;
  }
  if (requests.size() > 1) throw Failure(Fault::usage, "repeat --device or --target, not both");
  if (choice_of(arguments, option::quality, Quality::standard) == Quality::draft)
    throw Failure(Fault::usage, "--quality draft halves the size, which contradicts --target");
  const TargetTable table = target_table_of(arguments);
  std::vector<SceneRequest> targeted;
  for (const std::string& name : arguments.all(option::target)) {
    SceneRequest& request = targeted.emplace_back(requests.front());
    request.target = std::make_shared<const TargetChoice>(table.choose(name));
    request.screen = screen_of_target(*request.target, request.screen);
    request.rates = request.target->target.rate_rule();
  }
  return targeted;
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
