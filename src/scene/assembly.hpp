#pragma once

#include <functional>
#include <string>
#include <vector>

#include "assets/assets.hpp"
#include "scene/binding.hpp"
#include "scene/document.hpp"
#include "scene/layer_directory.hpp"
#include "scene/overrides.hpp"
#include "scene/rate_rule.hpp"
#include "world/stage.hpp"

namespace fxreel {

/// What a scene and its shots need to know of the request.
struct SceneSurroundings {
  std::function<Screen(Vec2 canvas)> screen;                        // of the output
  std::function<std::vector<std::string>(const Screen&)> variants;  // that apply to a scene on such a screen
  RateRule rates;
  /// For the outermost scene, between binding and the limit on particles.
  std::function<void(Scene&, const Value& root, const LayerDirectory&)> adapt;
  std::string language;  // "" leaves each scene its own
};

/// Applies overrides, expands presets and binds, for a scene and then for each of its shots. The result is
/// usable only if no error was reported.
BoundScene assemble_scene(Document document, const std::vector<Override>& overrides,
                          const SceneSurroundings& surroundings, Assets& assets, Diagnostics& diagnostics);

}  // namespace fxreel
