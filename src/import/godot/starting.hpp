#pragma once

#include "import/godot/nodes/timeline.hpp"
#include "import/godot/particles/emitters.hpp"

// What a game's scripts would do to start an effect, and how long it then takes.

namespace fxreel::godot {

/// When an emitter emits.
struct Emission {
  std::vector<EmittingSpan> spans;
  std::optional<Seconds> every;
  const SceneNode* parent = nullptr;  // the emitter whose particles start it
};
using Emissions = std::map<const SceneNode*, Emission>;

/// For each emitter. One that nothing starts is started at 0.
Emissions emissions_of(const SceneNode& root, const Timeline& timeline);

/// If none of the effect would ever be seen, takes away what hides it: `visible`, or an alpha, scale or
/// amount of 0.
void reveal_effect(SceneNode& root, const Timeline& timeline);

Seconds duration_of(const SceneNode& root, const Emissions& emissions, const Timeline& timeline);

}  // namespace fxreel::godot
