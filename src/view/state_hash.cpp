#include "view/state_hash.hpp"

#include "param/codecs.hpp"
#include "view/camera_view.hpp"
#include "view/effect_stack.hpp"

namespace fxreel {

void add_value(Hasher& hasher, const Value& value) {
  if (const double* number = value.number()) {
    hasher.add(*number);
  } else if (const std::string* text = value.text()) {
    hasher.add(*text);
  } else if (const bool* flag = value.flag()) {
    hasher.add(*flag ? "true" : "false");
  } else if (const Value::List* items = value.list()) {
    hasher.add("[");
    for (const Value& item : *items) add_value(hasher, item);
    hasher.add("]");
  } else if (const Value::Object* members = value.object()) {
    hasher.add("{");
    for (const Member& member : *members) add_value(hasher.add(member.key), member.value);
    hasher.add("}");
  } else {
    hasher.add("null");
  }
}

namespace {

/// Those of a scene's layer or effect. It is copied, since a `Table` cannot bind to a constant.
template <class Entry>
void add_parameters(Hasher& hasher, const Entry& entry, Seconds time) {
  const auto parameters = entry.type.copy(*entry.behaviour);
  const auto defaults = entry.type.make();
  add_value(hasher, table_of(*parameters).changes_from(table_of(*defaults), time));
}

/// Adds nothing where there are none.
void add_effects(Hasher& hasher, const World& world, std::optional<LayerId> owner, const Moment& moment) {
  for (const SceneEffect& effect : world.scene().effects_of(owner)) {
    EffectKeys keys = effect.keys;
    EffectKeys default_keys{.after = effect.type.after};
    add_value(hasher.add(effect.type.name), table_of(keys).changes_from(table_of(default_keys), moment.time));
    add_parameters(hasher, effect, moment.time);
  }
  EffectStack(world, owner, moment).hash_state(hasher);
}

Hash layer_hash(const World& world, LayerId id, Seconds time) {
  const SceneLayer& entry = world.scene().layer(id);
  const Moment moment = world.moment(id, time);
  Hasher hasher;
  hasher.add(entry.type.name);
  if (!moment.present) return hasher.finish();
  add_value(hasher, Codec<CommonKeys>::write(entry.keys, moment.time));
  if (entry.is_only_a_mask) hasher.add("mask");
  add_parameters(hasher, entry, moment.time);
  world.layer(id).hash_state(moment, hasher);
  add_effects(hasher, world, id, moment);
  return hasher.finish();
}

}  // namespace

StateHashes state_hashes(const World& world, Seconds time) {
  StateHashes hashes;
  Hasher all;
  for (const LayerId id : world.scene().layer_ids()) {
    hashes.layers.push_back(layer_hash(world, id, time));
    all.add(world.scene().layer(id).name).add(hashes.layers.back());
  }
  add_effects(all, world, std::nullopt, world.canvas_moment(time));
  if (!world.scene().effects.empty()) {
    Hasher alone;
    add_effects(alone, world, std::nullopt, world.canvas_moment(time));
    hashes.effects = alone.finish();
  }
  if (const CameraView view = camera_view(world, time); view != CameraView{}) {
    hashes.camera = Hasher().add(view.travel).add(view.zoom).add(view.roll).finish();
    all.add(*hashes.camera);
  }
  hashes.world = all.finish();
  return hashes;
}

}  // namespace fxreel
