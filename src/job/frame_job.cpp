#include "job/frame_job.hpp"

#include <fmt/format.h>

#include "base/file_names.hpp"
#include "frames/record_1.hpp"
#include "job/scene_loading.hpp"
#include "playback/soundtrack.hpp"
#include "scene/captions.hpp"
#include "scene/preset_folders.hpp"

namespace fxreel {
namespace {

/// The first release's frames do not say where each of two files of one name lay.
constexpr Correction namesake_files{"namesake_files"};
/// The first release drew eight whole moments.
constexpr Correction adaptive_shutter{"adaptive-shutter"};

/// Without all that leaves the frames of its `index`-th output as they are.
RenderRequest shaping_part(const RenderRequest& whole, std::size_t index) {
  RenderRequest part{.loading = whole.loading,
                     .drawing = {.quality = whole.drawing.quality, .plain = whole.drawing.plain},
                     .encoding = whole.encoding,
                     .view = whole.view,
                     .debug = whole.debug};
  for (std::vector<std::string>* each : {&part.loading.devices, &part.loading.targets}) {
    if (each->size() > 1) *each = {each->at(index)};
  }
  return part;
}

/// A preset of the user's goes by its file, so that its folder need not be named again.
std::string scene_of_job(const std::string& name, const FileHashes& read) {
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

FrameJob frame_job_of(const RenderRequest& request, std::size_t index, const PlannedOutput& render) {
  const std::string scene = scene_of_job(request.scene, render.loaded.files);
  FrameJob job{.fps = render.loaded.scene->settings.fps,
               .frames = render.all_frames(),
               .request = shaping_part(request, index),
               .is_preset = !render.loaded.files.contains(canonical_name(scene)),
               .has_sound = soundtrack_of(render.loaded.scene) != nullptr ||
                            !caption_track_of(*render.loaded.scene).captions.empty()};
  job.terms = fingerprint_terms(job.request);
  job.fingerprint = job_fingerprint(scene, render.loaded.files, job.terms);
  Corrections corrections = render.loaded.corrections;
  if (has_namesakes(scene, render.loaded.files)) corrections.emplace(namesake_files.name);
  if (request.drawing.level() == Quality::final) corrections.emplace(adaptive_shutter.name);
  job.corrections.assign(corrections.begin(), corrections.end());
  job.arrangement = to_string(render.loaded.arrangement);
  job.request.scene = job.is_preset ? scene : way_from(render.output, scene);
  if (std::optional<std::string>& file = job.request.loading.target_file)
    file = way_from(render.output, *file);
  return job;
}

LoadedScene scene_behind(const FrameJob& job, const OutputName& frames, Assets& assets) {
  const std::string scene = job.is_preset ? job.request.scene : reached_from(frames, job.request.scene);
  const auto refuse = [&](std::string_view reason) {
    return Failure(Fault::input,
                   fmt::format("the frames' sound comes from {}, which {}; name a scene with {}, or add {}",
                               scene, reason, field::scene, field::no_sound));
  };
  std::error_code ignored;
  if (!job.is_preset && !std::filesystem::exists(scene, ignored)) throw refuse("is not there");
  SceneOptions loading = job.request.loading;
  if (loading.target_file) loading.target_file = reached_from(frames, *loading.target_file);
  LoadedScene loaded = load_scene(scene_requests(scene, loading).front(), assets);
  if (job_fingerprint(scene, loaded.files, job.terms) != job.fingerprint ||
      (job.arrangement && *job.arrangement != to_string(loaded.arrangement)))
    throw refuse("has changed since they were rendered, or one of its files has");
  return loaded;
}

}  // namespace fxreel
