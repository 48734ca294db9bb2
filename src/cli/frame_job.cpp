#include "cli/frame_job.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "cli/shared_options.hpp"
#include "cli/target_options.hpp"
#include "render/soundtrack.hpp"
#include "render/store_settings.hpp"
#include "scene/preset_folders.hpp"

namespace fxreel {
namespace {

/// All but those that are known not to, so that a new option can only make `--resume` more careful.
bool shapes_frames(const Option& option) {
  const std::vector<std::string_view> others = split(
      "SCENE -o,--output --frames --time --shard --resume --plan --progress --stats --watch --threads "
      "--backend --egl-device --json --quiet",
      ' ');
  return std::ranges::find(others, option.names) == others.end();
}

OptionWords words_for_output(const Arguments& arguments, std::size_t index) {
  OptionWords words;
  for (const Option& option : render_command().options) {
    std::span<const std::string> values = arguments.all(option);
    if (values.empty() || !shapes_frames(option)) continue;
    const bool one_for_each = option.names == option::device.names || option.names == option::target.names;
    if (one_for_each && values.size() > 1) values = values.subspan(index, 1);
    words[std::string(option.names)] = {values.begin(), values.end()};
  }
  return words;
}

/// A preset of the user's goes by its file, so that its folder need not be named again.
std::string scene_of_job(const Arguments& arguments) {
  const std::string name = *arguments.one(option::scene);
  std::error_code ignored;
  return std::filesystem::is_regular_file(name, ignored) ? name
                                                         : user_preset_file(name).value_or(name).string();
}

std::filesystem::path folder_of_frames(const OutputName& frames) {
  return canonical_name(frames.path_of(0)).parent_path();
}

}  // namespace

FrameJob frame_job_of(const Arguments& arguments, std::size_t index, const OutputName& output,
                      const LoadedScene& loaded, const Assets& assets) {
  const std::string scene = scene_of_job(arguments);
  const OptionWords words = words_for_output(arguments, index);
  const SceneSettings& settings = loaded.scene->settings;
  FrameJob job{job_fingerprint(scene, assets, words), settings.fps, settings.frame_count()};
  if (arguments.has(option::target)) {
    const TargetChoice choice = target_table_of(arguments).choose(arguments.all(option::target)[index]);
    job.frames = frames_for_store(choice.target, settings.duration, settings.fps);
  }
  if (soundtrack_of(loaded)) {
    const bool is_file = assets.files().contains(canonical_name(scene));
    job.sound = {is_file ? canonical_name(scene).lexically_relative(folder_of_frames(output)).string() : "",
                 words};
    if (!is_file) job.sound->preset = scene;
  }
  return job;
}

LoadedScene scene_behind(const FrameJob& job, const OutputName& frames, Assets& assets) {
  const SoundOrigin& origin = job.sound.value();
  const std::string scene = origin.preset.empty()
                                ? (folder_of_frames(frames) / origin.file).lexically_normal().string()
                                : origin.preset;
  const auto refuse = [&](std::string_view reason) {
    return Failure(
        Fault::input,
        fmt::format("the frames' sound comes from {}, which {}; name a scene with --scene, or add --no-sound",
                    scene, reason));
  };
  std::error_code ignored;
  if (origin.preset.empty() && !std::filesystem::exists(scene, ignored)) throw refuse("is not there");
  Arguments arguments;
  for (const Option& option : render_command().options) {
    if (const auto words = origin.options.find(std::string(option.names)); words != origin.options.end())
      arguments.set(option, words->second);
  }
  LoadedScene loaded = load_scene(scene_requests(arguments, scene).front(), assets);
  if (job_fingerprint(scene, assets, origin.options) != job.fingerprint)
    throw refuse("has changed since they were rendered, or one of its files has");
  return loaded;
}

}  // namespace fxreel
