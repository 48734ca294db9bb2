#pragma once

#include "import/godot/particles/emitters.hpp"
#include "import/godot/particles/process.hpp"

namespace fxreel::godot {

/// One emitter on its way to a hose.
struct Emitter {
  const Object& node;
  Process process;
  const EmitterSetting& setting;
  const ImportContext& context;

  /// Sets a key unless it does nothing. An animation may yet change that, so then it is set all the same.
  void set_if(bool matters, Value& object, std::string_view key, Value value) const {
    if (matters || setting.is_animated) object.set(key, std::move(value));
  }
};

/// Where particles are born, and how they set out.
void add_spray(const Emitter& emitter, Value& hose);
void add_motion(const Emitter& emitter, Value& hose);
/// Sizes, angles, colours, the texture and the order of drawing.
void add_look(const Emitter& emitter, Value& hose);

}  // namespace fxreel::godot
