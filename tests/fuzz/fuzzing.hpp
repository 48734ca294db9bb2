#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include "base/failure.hpp"
#include "compose/composer.hpp"
#include "scene/loader.hpp"
#include "shots/reel_picture.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {

constexpr OutputTime fuzzed_time{0.05};

/// A valid scene may ask for hours of work, which a fuzzer would take for a hang.
inline bool is_quick_to_play(const Scene& scene) {
  const Clock clock(scene.settings.time_scale, scene.settings.step_rate);
  double particles = 0;
  Seconds lead = 0;
  for (const LayerId id : scene.layer_ids()) {
    const SceneLayer& entry = scene.layer(id);
    particles += entry.behaviour->traits().most_particles + entry.behaviour->most_emitted(scene, id);
    lead = std::max(lead, entry.behaviour->traits().lead_time.value_or(0) - lifetime_of(scene, id).begins);
  }
  const double steps = (lead + clock.scene_time(fuzzed_time)) * scene.settings.step_rate + 1;
  return steps * (particles + 100) < 100'000 && std::ranges::all_of(scene.shots, [](const SceneShot& shot) {
           return shot.start > fuzzed_time.seconds || (shot.from < 2 && is_quick_to_play(*shot.scene));
         });
}

/// As far as it goes without GL.
inline void play_briefly(const LoadedScene& loaded) {
  Reel reel(loaded.scene, loaded.stage);
  reel.seek(fuzzed_time);
  state_hashes(reel);
  constexpr PixelSize size{48, 32};
  Composer().plan({size, {{picture_of(reel, size)}}});
}

/// A folder in which the example scenes find their art, from either depth.
inline std::filesystem::path fuzzing_folder(const Scratch& scratch) {
  std::filesystem::path folder = scratch.folder() / "inner";
  std::filesystem::create_directory(folder);
  for (const std::filesystem::path& place : {scratch.folder(), folder})
    std::filesystem::create_directory_symlink(project_path("scenes/art"), place / "art");
  return folder;
}

/// Any input may be refused, but only with a `Failure`.
inline void play_or_refuse(const std::string& file_name, std::string_view bytes) {
  static const Scratch scratch;
  static const std::filesystem::path folder = fuzzing_folder(scratch);
  std::ofstream(folder / file_name, std::ios::binary) << bytes;
  try {
    Assets assets;
    const LoadedScene loaded = load_scene({.name = folder / file_name}, assets);
    if (is_quick_to_play(*loaded.scene)) play_briefly(loaded);
  } catch (const Failure&) {
    return;
  }
}

}  // namespace fxreel::test
