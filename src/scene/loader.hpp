#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "assets/assets.hpp"
#include "scene/devices.hpp"
#include "scene/export_keys.hpp"
#include "scene/overrides.hpp"
#include "scene/rate_rule.hpp"
#include "scene/scene_times.hpp"
#include "scene/test_plan.hpp"
#include "world/loop_fit.hpp"
#include "world/snapshots.hpp"

namespace fxreel {

struct TargetChoice;

/// The canvas, at one pixel a point.
struct CanvasScreen {};

using ScreenChoice = std::variant<CanvasScreen, PixelSize, DeviceChoice>;

struct SceneRequest {
  std::string name;  // a file or a built-in preset
  ScreenChoice screen;
  std::vector<std::string> variants;
  std::vector<Override> overrides;
  bool loop = false;  // makes it periodic over its duration, whatever its own `loop` says
  RateRule rates;
  std::shared_ptr<const TargetChoice> target;  // that the screen and the rates come from
  std::shared_ptr<SnapshotStore> snapshots;    // to share with other scenes; by default it has its own
  bool keeps_as_written = false;
};

/// What an editor needs of a scene besides its typed values.
struct SceneAsWritten {
  Value expansion;  // its document, with presets and overrides applied
  Cues cues;
  std::map<std::string, std::vector<Parameter>> shader_inputs;  // by the path of each key `inputs`
};

struct LoadedScene {
  std::shared_ptr<const Scene> scene;
  Screen screen;
  Stage stage;
  TestPlan test;
  Diagnostics warnings;
  FileHashes files;                // all that it was made from
  Hash arrangement{};              // which of them each name led to
  Corrections corrections;         // that it uses
  std::optional<LoopReport> loop;  // if it loops; its obstacles are among the warnings too
  SharedSnapshots snapshots;
  ExportKeys exported;
  std::shared_ptr<const SceneAsWritten> as_written;  // if that was asked for
};

/// Later layers win: presets, the scene, the orientation's variant, the device's, named variants, overrides.
/// Throws `InvalidInput` with every error.
LoadedScene load_scene(const SceneRequest& request, Assets& assets);

/// The variants that a scene defines; none if it cannot be opened.
std::vector<std::string> variant_names(const std::string& scene, Assets& assets);
/// The same for those that are languages of its strings.
std::vector<std::string> language_names(const std::string& scene, Assets& assets);

}  // namespace fxreel
