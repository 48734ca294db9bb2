#include "import/godot/nodes/inherited_look.hpp"

#include "import/godot/nodes/node_kinds.hpp"
#include "import/godot/nodes/placement.hpp"

namespace fxreel::godot {

InheritedLook InheritedLook::of(const SceneNode& node, Seconds time, const Timeline& timeline) {
  InheritedLook look;
  bool seeks_material = is_painted(kind_of(node.type()));
  int repeat = 0;
  for (const SceneNode* each = &node; each != nullptr; each = carrier_of(*each)) {
    const Object::Shared state = timeline.at(*each, time);
    look.is_visible = look.is_visible && state->flag("visible", true);
    for (const char* key : {"scale", "rect_scale", "amount_ratio"}) {
      const Variant* value = state->find(key);
      if (value != nullptr && hides(key, *value)) look.has_vanished = true;
    }
    look.modulate = look.modulate * state->color("modulate");
    // A `CanvasGroup` draws its children as its own picture.
    if (each == &node || each->type() == "CanvasGroup")
      look.modulate = look.modulate * state->color("self_modulate");
    const auto limited = [](double level) { return std::clamp(level, 0.0, 1000.0); };
    look.modulate = {limited(look.modulate.r), limited(look.modulate.g), limited(look.modulate.b),
                     limited(look.modulate.a)};
    if (seeks_material && !state->flag("use_parent_material")) {
      look.material = state->resource("material");
      seeks_material = false;
    }
    if (const int filter = state->integer("texture_filter"); filter != 0 && !look.is_nearest)
      look.is_nearest = filter % 2 != 0;
    if (repeat == 0) repeat = state->integer("texture_repeat");
  }
  look.repeats = repeat > 1;
  return look;
}

Tracks InheritedLook::tracks_above(const SceneNode& node, const Timeline& timeline) {
  Tracks all;
  bool lends_material = node.object->flag("use_parent_material");
  for (const SceneNode* each = carrier_of(node); each != nullptr; each = carrier_of(*each)) {
    const Tracks tracks = timeline.tracks_on(*each, [&](std::string_view key) {
      return key == "visible" || key == "modulate" || (key == "material" && lends_material) ||
             (key == "self_modulate" && each->type() == "CanvasGroup");
    });
    all.insert(all.end(), tracks.begin(), tracks.end());
    lends_material = lends_material && each->object->flag("use_parent_material");
  }
  return all;
}

}  // namespace fxreel::godot
