#pragma once

#include <optional>

#include "base/units.hpp"
#include "import/formats/parsed_file.hpp"
#include "import/godot/files/object.hpp"

namespace fxreel::godot {

/// A stretch of the scene's time in which a node's `emitting` is on.
struct EmittingSpan {
  Seconds from = 0;
  std::optional<Seconds> to;  // nothing if it stays on
};

/// What an emitter takes from the scene around it.
struct EmitterSetting {
  std::vector<EmittingSpan> spans{{}};
  std::optional<Seconds> spans_every;  // the length of the animation that switches it, if that loops
  Color modulate = Color::white();     // its own and its ancestors', with its `self_modulate`
  Object::Shared material;             // its own, or the ancestor's that it uses
  std::string root_layer;              // the layer that holds the whole scene
  std::vector<std::string> occluders;  // the `surface` layers that particles may meet
  int minor_version = 0;               // of the engine, if the project says
  bool is_animated = false;            // a track changes its own or its process material's properties
  bool changes_speed = false;          // a track changes its `speed_scale`

  /// The emitter that names this one as its `sub_emitter`.
  struct Parent {
    std::string layer;
    Object::Shared node;
  };
  std::optional<Parent> parent;
};

/// `GPUParticles2D`, `CPUParticles2D` or `Particles2D`.
bool is_emitter(std::string_view type);

/// The `type` and the keys of a hose, without its name, place, blend, filter and shader. For a node that is
/// animated, call it for several times: every key that can differ takes keyframes, or else is named by
/// `is_fixed_key`.
Value hose_of(const Object& node, const EmitterSetting& setting, const ImportContext& context);

/// The engine limits a colour to white only after it has multiplied the texture, and a hose does so before.
/// This is the sprite's texture with what would be lost worked in, or null if its own will do.
Value overbright_texture(const Object& node, Color modulate, const ImportContext& context);

/// For a path such as "cycle.count": whether it takes no keyframes, and so keeps its first value.
bool is_fixed_key(std::string_view path);

/// How long an emitter takes to show what it does.
struct EmitterTimes {
  Seconds period = 1;  // of one round of births, which is also the longest life
  Seconds preprocess = 0;
  bool one_shot = false;
  Seconds last_death = 1;  // of a single round, from its start
};
EmitterTimes times_of(const Object& node);

}  // namespace fxreel::godot
