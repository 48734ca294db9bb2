#include "import/godot/node_layers.hpp"

#include "import/formats/fields.hpp"
#include "import/godot/nodes/materials.hpp"
#include "import/godot/nodes/node_kinds.hpp"

namespace fxreel::godot {
namespace {

/// Of one node. A line that an animation bends takes one for each shape.
constexpr std::size_t most_layers_in_turn = 512;

double brightness_of(Color ambient) {
  return std::clamp(std::max({ambient.r, ambient.g, ambient.b}), 0.0, 1.0);
}

bool changes_look(std::string_view key) { return !is_placing(key) && key != "emitting"; }

SampleTimes times_of_look(const SceneNode& node, const Ambience& ambience, const Stage& stage, int pieces) {
  Tracks tracks = InheritedLook::tracks_above(node, stage.timeline);
  for (const SceneNode* each : {&node, ambience.source}) {
    const Tracks own = each != nullptr ? stage.timeline.tracks_on(*each, changes_look) : Tracks();
    tracks.insert(tracks.end(), own.begin(), own.end());
  }
  return SampleTimes::of(tracks, stage.duration, pieces);
}

std::vector<InheritedLook> looks_at(const SampleTimes& times, const SceneNode& node, const Ambience& ambience,
                                    const Stage& stage) {
  std::vector<InheritedLook> looks;
  for (const Seconds time : times.times) {
    InheritedLook& look = looks.emplace_back(InheritedLook::of(node, time, stage.timeline));
    if (is_shaded(look.material)) look.modulate = look.modulate * ambience.tint_at(time, stage.timeline);
  }
  return looks;
}

Value layer_at(const Drawing& drawing, const Ambience& ambience) {
  switch (kind_of(drawing.node.type())) {
    case NodeKind::sprite: return sprite_layer(drawing);
    case NodeKind::animated_sprite: return animated_sprite_layer(drawing);
    case NodeKind::texture_rect: return texture_rect_layer(drawing);
    case NodeKind::color_rect: return color_rect_layer(drawing);
    case NodeKind::line: return line_layer(drawing);
    case NodeKind::polygon: return polygon_layer(drawing);
    case NodeKind::light: return light_layer(drawing, ambience.source != nullptr && ambience.has_lights);
    case NodeKind::occluder: return occluder_layer(drawing);
    default: return {};
  }
}

/// Whether two layers differ only in what keyframes can change.
bool can_merge(const Value& a, const Value& b) {
  if (a.number() != nullptr && b.number() != nullptr) return true;
  if (a.list() != nullptr && b.list() != nullptr) return a.list()->size() == b.list()->size();
  if (a.object() == nullptr || b.object() == nullptr) return a == b;
  return a.object()->size() == b.object()->size() &&
         std::ranges::all_of(*a.object(), [&](const Member& member) {
           const Value* other = b.find(member.key);
           return other != nullptr && (member.key == "over_length" || can_merge(member.value, *other));
         });
}

void drop_idle_keys(Value& layer) {
  const Value idle = Value::Object{{"position", written(Vec2{})},
                                   {"scale", written(Vec2{1, 1})},
                                   {"color", Value::List{1, 1, 1, 1}},
                                   {"tint", Value::List{1, 1, 1, 1}},
                                   {"gain", 1}};
  std::erase_if(*layer.object(), [&](const Member& member) {
    return idle.find(member.key) != nullptr && *idle.find(member.key) == member.value;
  });
}

}  // namespace

Color Ambience::tint_at(Seconds time, const Timeline& timeline) const {
  if (source == nullptr) return Color::white();
  const Color color = timeline.at(*source, time)->color("color");
  const double brightness = brightness_of(color);
  if (!has_lights) return color;
  // Lights restore all colours, so only a little of the hue may stay.
  return brightness > 0
             ? mix(Color::white(), Color{color.r / brightness, color.g / brightness, color.b / brightness, 1},
                   brightness)
             : Color::white();
}

Value Ambience::darkness_layer(const Stage& stage) const {
  const SampleTimes times =
      SampleTimes::of(stage.timeline.tracks_on(*source, changes_look), stage.duration, 60);
  std::vector<Value> samples;
  for (const Seconds time : times.times) {
    const double brightness = brightness_of(stage.timeline.at(*source, time)->color("color"));
    samples.emplace_back(Value::Object{{"type", "darkness"}, {"opacity", without_noise(1 - brightness)}});
  }
  return merged(samples, times, is_fixed_drawing_key);
}

std::vector<Value> layers_of_drawing(const SceneNode& node, const Ambience& ambience, const Stage& stage) {
  const SampleTimes times = times_of_look(node, ambience, stage, 240);
  const std::vector<InheritedLook> looks = looks_at(times, node, ambience, stage);
  const bool passes_white = std::ranges::any_of(looks, [](const InheritedLook& look) {
    return std::max({look.modulate.r, look.modulate.g, look.modulate.b}) > 1.01;
  });

  // Samples that can be merged make one layer, which shows while they last.
  constexpr std::size_t nothing = std::numeric_limits<std::size_t>::max();
  std::vector<Value> samples(looks.size());
  std::vector<std::size_t> firsts;
  std::vector<std::size_t> first_alike(looks.size(), nothing);
  for (std::size_t i = 0; i < looks.size(); ++i) {
    if (!looks[i].is_visible) continue;
    const Object::Shared state = stage.timeline.at(node, times.times[i]);
    samples[i] = layer_at({node, times.times[i], *state, looks[i], passes_white, stage}, ambience);
    if (samples[i].is_null()) continue;
    const auto alike = std::ranges::find_if(
        firsts, [&](std::size_t first) { return can_merge(samples[first], samples[i]); });
    if (alike != firsts.end()) {
      first_alike[i] = *alike;
    } else if (firsts.size() < most_layers_in_turn) {
      first_alike[i] = firsts.emplace_back(i);
    } else {
      stage.context.warn(state->where,
                         "an animation that changes a node's image or shape over 512 times is cut short");
      break;
    }
  }

  std::vector<Value> layers;
  for (const std::size_t first : firsts) {
    std::vector<Value> own(samples.size());
    std::vector<bool> is_on(samples.size());
    for (std::size_t i = 0; i < samples.size(); ++i) {
      is_on[i] = first_alike[i] == first;
      if (is_on[i]) own[i] = std::move(samples[i]);
    }
    Value& layer = layers.emplace_back(merged(own, times, is_fixed_drawing_key));
    drop_idle_keys(layer);
    if (std::find(is_on.begin(), is_on.end(), false) != is_on.end())
      layer.set("opacity", switched(is_on, times));
    layer.where = node.object->where;
  }
  return layers;
}

/// The engine takes a whole frame at the speed that holds at its end, which is as if the keys came half a
/// frame sooner.
void advance_pace(Value& hose) {
  Value* keys = hose.find("pace") != nullptr ? hose.find("pace")->find("keys") : nullptr;
  if (keys == nullptr) return;
  for (Value& key : *keys->list()) key.set("t", *key.find("t")->number() - 0.5 / 60);
}

Value layer_of_emitter(const SceneNode& node, EmitterSetting setting, const Ambience& ambience,
                       const Stage& stage) {
  const SampleTimes times = times_of_look(node, ambience, stage, 16);
  const std::vector<InheritedLook> looks = looks_at(times, node, ambience, stage);
  const auto shapes_particles = [](std::string_view key) {
    return changes_look(key) && key != "visible" && !key.ends_with("modulate");
  };
  setting.is_animated = !stage.timeline.tracks_on(node, shapes_particles).empty();
  setting.changes_speed =
      !stage.timeline.tracks_on(node, [](std::string_view key) { return key == "speed_scale"; }).empty();
  std::vector<Value> samples;
  std::vector<bool> is_on;
  for (std::size_t i = 0; i < looks.size(); ++i) {
    const Object::Shared state = stage.timeline.at(node, times.times[i]);
    setting.modulate = looks[i].modulate;
    setting.material = looks[i].material;
    Value& hose = samples.emplace_back(hose_of(*state, setting, stage.context));
    add_blend(setting.material, hose);
    if (Drawing{node, times.times[i], *state, looks[i], false, stage}.is_nearest(state->resource("texture")))
      hose.set("filter", "nearest");
    Value& painted = hose.find("trail") != nullptr ? *hose.find("trail") : hose;
    const Value subject = painted.find("texture") != nullptr ? Value() : Value("#ffffff");
    if (auto shader = shader_of(setting.material, subject, stage.context))
      painted.set("shader", std::move(*shader));
    is_on.push_back(looks[i].is_visible);
  }
  Value hose = merged(samples, times, [](std::string_view path) {
    return path.find("shader.inputs.") == std::string_view::npos && is_fixed_key(path);
  });
  drop_idle_keys(hose);
  advance_pace(hose);
  if (hose.find("texture") != nullptr && hose.find("shader") == nullptr) {
    const auto after = std::ranges::upper_bound(times.times, stage.duration / 2) - times.times.begin();
    const auto middle = static_cast<std::size_t>(std::max<std::ptrdiff_t>(after - 1, 0));
    Value texture = overbright_texture(*stage.timeline.at(node, times.times[middle]), looks[middle].modulate,
                                       stage.context);
    if (!texture.is_null()) hose.set("texture", std::move(texture));
  }
  if (const auto shown = std::count(is_on.begin(), is_on.end(), true); shown == 0) {
    hose.set("visible", false);
  } else if (shown < std::ssize(is_on)) {
    hose.set("opacity", switched(is_on, times));
  }
  hose.where = node.object->where;
  return hose;
}

}  // namespace fxreel::godot
