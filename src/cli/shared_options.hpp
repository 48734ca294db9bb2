#pragma once

#include <vector>

#include "base/names.hpp"
#include "cli/command.hpp"
#include "render/renderer.hpp"
#include "scene/loader.hpp"

namespace fxreel {
namespace option {

using Count = Option::Count;

constexpr Option scene{"SCENE", "", Count::required, "A scene file, or a preset's name or file"};
constexpr Option device{"--device", "NAME", Count::any, "A device, as NAME, NAME:portrait or NAME:landscape"};
constexpr Option size{"--size", "WxH", Count::optional,
                      "A size in pixels (default: the canvas, one pixel a point)"};
constexpr Option fps{"--fps", "RATE", Count::optional, "Frames a second: 30, 29.97 or 30000/1001"};
constexpr Option seed{"--seed", "N", Count::optional, "Replaces the scene's seed"};
constexpr Option set{"--set", "KEY=VALUE", Count::any,
                     "Overrides a key: duration=2, motes.count=500, *.color=red"};
constexpr Option variant{"--variant", "NAME", Count::any, "Applies one of the scene's variants"};
constexpr Option loop{"--loop", "", Count::flag,
                      "Makes the scene periodic, so that its last frame leads into its first"};
constexpr Option time{"--time", "SECONDS", Count::optional, "A moment of the output"};
constexpr Option quality{"--quality", "LEVEL", Count::optional,
                         "draft (half size), standard, or final (supersampled, with motion blur)"};
constexpr Option backend{"--backend", "NAME", Count::optional, "auto, egl or osmesa"};
constexpr Option egl_device{"--egl-device", "N", Count::optional,
                            "Which GPU to draw on, by its number in fxreel doctor"};
constexpr Option plain{"--plain", "", Count::flag,
                       "Draws everything through GLES, as on a GPU and in goldens"};
constexpr Option threads{"--threads", "N", Count::optional,
                         "How many frames to work on at once (default: one a core)"};
constexpr Option json{"--json", "", Count::flag, "Prints the result as JSON"};
constexpr Option quiet{"--quiet", "", Count::flag, "Prints only warnings, errors and what --json asks for"};

}  // namespace option

/// A command's own options, followed by those of every command that loads a scene.
std::vector<Option> with_scene_options(std::vector<Option> own);

/// Throws a usage `Failure` that names the option, what it takes and what it got.
[[noreturn]] void refuse_value(const Option& option, std::string_view expected, std::string_view found);

template <NamedEnum Enum>
Enum choice_of(const Arguments& arguments, const Option& option, Enum fallback) {
  const std::optional<std::string> text = arguments.one(option);
  const std::optional<Enum> choice = text ? from_name<Enum>(*text) : fallback;
  if (!choice) refuse_value(option, listed(all_names<Enum>()), *text);
  return *choice;
}

/// Splits a KEY=VALUE at its first equals sign.
std::pair<std::string, std::string> key_and_value(const Option& option, const std::string& text);
std::optional<OutputTime> time_of(const Arguments& arguments);

/// How to draw. Commands that draw nothing take and check these too, so that a script can pass one set of
/// options to all.
struct RenderOptions {
  explicit RenderOptions(const Arguments& arguments);
  /// Call it before any other thread starts.
  std::unique_ptr<Renderer> make_renderer(Drivers allowed = Drivers::any) const;

  Quality quality;
  Backend backend;
  int threads;
  DriverOptions options;
};

/// One for each device, or just one.
std::vector<SceneRequest> scene_requests(const Arguments& arguments, const std::string& scene);

/// Says what `--loop` did to a scene, if that was asked for, and `--quiet` was not.
void print_loop(const LoadedScene& loaded, const Arguments& arguments);
/// Adds the same to a result for `--json`.
Value with_loop(Value result, const LoadedScene& loaded);

/// Loads them all before it fails, so that one run reports every error. Prints their warnings.
std::vector<LoadedScene> load_scenes(std::span<const SceneRequest> requests, Assets& assets);

}  // namespace fxreel
