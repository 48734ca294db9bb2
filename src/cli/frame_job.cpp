#include "cli/frame_job.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/file_names.hpp"
#include "cli/progress.hpp"
#include "cli/target_options.hpp"
#include "cli/watching.hpp"
#include "render/soundtrack.hpp"
#include "scene/preset_folders.hpp"

namespace fxreel {
namespace {

/// The first release's frames do not say where each of two files of one name lay.
constexpr Correction namesake_files{"namesake_files"};

/// All but those that are known not to, so that a new option can only make `--resume` more careful.
bool shapes_frames(const Option& given) {
  constexpr std::array others{option::scene,      option::output, option::frames,  option::time,
                              option::shard,      option::resume, option::plan,    option::progress,
                              option::stats,      option::watch,  option::threads, option::backend,
                              option::egl_device, option::json,   option::quiet};
  return std::ranges::find(others, given.names, &Option::names) == others.end();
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
std::string scene_of_job(const Arguments& arguments, const FileHashes& read) {
  const std::string name = *arguments.one(option::scene);
  std::error_code ignored;
  if (std::filesystem::is_regular_file(name, ignored)) return name;
  const std::filesystem::path file = user_preset_file(name).value_or(file_named(name));
  return read.contains(canonical_name(file)) ? file.string() : name;
}

std::filesystem::path folder_of_frames(const OutputName& frames) {
  return canonical_name(frames.path_of(0)).parent_path();
}

/// The way from the frames to a file, which holds wherever the two are mounted.
std::string way_from(const OutputName& frames, const std::filesystem::path& file) {
  return canonical_name(file).lexically_relative(folder_of_frames(frames)).string();
}

/// Where such a way leads.
std::string reached_from(const OutputName& frames, const std::string& way) {
  return (folder_of_frames(frames) / way).lexically_normal().string();
}

}  // namespace

FrameJob frame_job_of(const Arguments& arguments, std::size_t index, const RenderJob& render) {
  const std::string scene = scene_of_job(arguments, render.loaded.files);
  const OptionWords words = words_for_output(arguments, index);
  FrameJob job{job_fingerprint(scene, render.loaded.files, words), render.loaded.scene->settings.fps,
               render.all_frames()};
  Corrections corrections = render.loaded.corrections;
  if (has_namesakes(scene, render.loaded.files)) corrections.emplace(namesake_files.name);
  job.corrections.assign(corrections.begin(), corrections.end());
  job.arrangement = to_string(render.loaded.arrangement);
  if (!soundtrack_of(render.loaded)) return job;
  SoundOrigin origin{.options = words};
  if (render.loaded.files.contains(canonical_name(scene))) {
    origin.file = way_from(render.output, scene);
  } else {
    origin.preset = scene;
  }
  if (render.target && render.target->file)
    origin.target_file = way_from(render.output, *render.target->file);
  job.sound = origin;
  return job;
}

LoadedScene scene_behind(const FrameJob& job, const OutputName& frames, Assets& assets) {
  const SoundOrigin& origin = job.sound.value();
  const std::string scene = origin.preset.empty() ? reached_from(frames, origin.file) : origin.preset;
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
  if (origin.target_file) arguments.set(option::target_file, {reached_from(frames, *origin.target_file)});
  LoadedScene loaded = load_scene(scene_requests(arguments, scene).front(), assets);
  if (job_fingerprint(scene, loaded.files, origin.options) != job.fingerprint ||
      (job.arrangement && *job.arrangement != to_string(loaded.arrangement)))
    throw refuse("has changed since they were rendered, or one of its files has");
  return loaded;
}

}  // namespace fxreel
