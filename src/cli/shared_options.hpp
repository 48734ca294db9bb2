#pragma once

#include <vector>

#include "base/names.hpp"
#include "cli/command.hpp"
#include "job/scene_loading.hpp"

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
constexpr Option each_variant{
    "--each-variant", "LIST", Count::any,
    "Once for each of these variants, such as en,ja; all stands for every language"};
constexpr Option loop{"--loop", "", Count::flag,
                      "Makes the scene periodic, so that its last frame leads into its first"};
constexpr Option time{"--time", "SECONDS", Count::optional, "A moment of the output"};
constexpr Option quality{"--quality", "LEVEL", Count::optional,
                         "draft (half size), standard, or final (with motion blur and finer edges)"};
constexpr Option backend{"--backend", "NAME", Count::optional, "auto, egl or osmesa"};
constexpr Option egl_device{"--egl-device", "N", Count::optional,
                            "Which GPU to draw on, by its number in fxreel doctor"};
constexpr Option plain{"--plain", "", Count::flag,
                       "Draws everything through GLES, as on a GPU and in goldens"};
constexpr Option threads{"--threads", "N", Count::optional,
                         "How many frames to work on at once (default: one a core)"};
constexpr Option json{"--json", "", Count::flag, "Prints the result as JSON"};
constexpr Option quiet{"--quiet", "", Count::flag, "Prints only warnings, errors and what --json asks for"};
constexpr Option target{"--target", "NAME", Option::Count::any,
                        "A store's format, such as steam or app-store-iphone:portrait"};
constexpr Option target_file{"--target-file", "FILE", Option::Count::optional,
                             "Changes the stores' rules, or adds targets"};
constexpr Option codec{"--codec", "NAME", Option::Count::optional,
                       "h264, hevc, vp9, prores, prores_4444, ffv1, h264_nvenc or hevc_nvenc"};
constexpr Option codec_option{"--codec-option", "KEY=VALUE", Option::Count::any,
                              "An option for the video encoder, such as crf=18"};
constexpr Option frames{"--frames", "LIST", Count::optional,
                        "Which frames, such as 0-59,90,100-200:10 (default: all)"};
constexpr Option bit_depth{"--bit-depth", "BITS", Count::optional,
                           "8 or 16 for PNG; 8 or 10 for HEVC (default: 8, but 10 for an hdr scene in HEVC)"};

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

// These read options into parts of a request, and throw usage `Failure`s.
std::vector<std::string> values_of(const Arguments& arguments, const Option& option);
/// Cut at their commas.
std::vector<std::string> listed_values_of(const Arguments& arguments, const Option& option);
std::optional<int> number_of(const Arguments& arguments, const Option& option, int least, int most);
std::optional<Seconds> time_of(const Arguments& arguments);
SceneOptions scene_options_of(const Arguments& arguments);
/// Commands that draw nothing take and check these too, so that a script can pass one set of options to all.
DrawOptions draw_options_of(const Arguments& arguments);
FrameOptions frame_options_of(const Arguments& arguments, const Option& frames, const Option& shard);
/// Also checks that raw frames can go to standard output, if that is the `output`.
EncoderOptions encoder_options_of(const Arguments& arguments, std::string_view output);

/// For a command that only loads scenes.
std::vector<SceneRequest> scene_requests(const Arguments& arguments, const std::string& scene);

/// The context of the command, with its threads. Call it before any other thread starts.
JobContext job_context_of(const Arguments& arguments);

/// Adds what making it a loop did to a scene, if it is one, to a result for `--json`.
Value with_loop(Value result, const LoadedScene& loaded);

}  // namespace fxreel
