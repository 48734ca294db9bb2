#include "import/godot/nodes/timeline.hpp"

#include "base/maths.hpp"
#include "import/godot/nodes/node_kinds.hpp"

namespace fxreel::godot {
namespace {

/// What a track on one part of a vector or a colour starts from, if nothing is saved.
std::vector<double> default_parts_of(std::string_view key, bool is_color) {
  if (is_color) return {1, 1, 1, 1};
  return key.ends_with("scale") ? std::vector<double>{1, 1} : std::vector<double>{0, 0};
}

void assign(Object& object, std::span<const std::string> property, Variant value) {
  const std::string& key = property.front();
  if (property.size() == 1) return object.set(key, std::move(value));
  const Variant* saved = object.find(key);
  if (const Object::Shared inner = saved != nullptr ? saved->as_object() : nullptr) {
    auto changed = std::make_shared<Object>(*inner);
    assign(*changed, property.subspan(1), std::move(value));
    return object.set(key, {Object::Shared(std::move(changed)), saved->where});
  }
  const std::size_t letter = std::string_view("xyzwrgba").find(property[1]);
  if (property[1].size() != 1 || letter == std::string_view::npos || value.as<double>() == nullptr) return;
  std::vector<double> parts = saved != nullptr ? saved->as_numbers() : default_parts_of(key, letter >= 4);
  parts.resize(std::max(parts.size(), letter % 4 + 1));
  parts[letter % 4] = *value.as<double>();
  object.set(key, Variant::of(std::move(parts), value.where));
}

/// Under the names that are saved.
void rename_aliases(Track& track) {
  std::string& key = track.property.front();
  if (key.starts_with("global_")) key.erase(0, 7);
  if (key != "rotation_degrees") return;
  key = "rotation";
  for (Track::Key& each : track.keys) {
    if (const auto* angle = each.value.as<double>()) each.value.data = maths::radians(*angle);
    each.handle_before.y = maths::radians(each.handle_before.y);
    each.handle_after.y = maths::radians(each.handle_after.y);
  }
}

std::vector<Timeline::Played> animations_of(const SceneNode& player) {
  std::vector<Timeline::Played> all;
  const auto add = [&](const std::string& name, const Variant& saved) {
    if (name == "RESET" || name.ends_with("/RESET")) return;  // the pose that scenes are saved in
    if (Object::Shared animation = saved.as_object()) all.push_back({&player, name, std::move(animation)});
  };
  const auto add_library = [&](std::string_view name, const Variant& saved) {
    const Object::Shared library = saved.as_object();
    const Object::Shared entries = library ? library->resource("_data") : nullptr;
    if (!entries) return;
    for (const auto& [key, value] : entries->properties())
      add(name.empty() ? key : std::string(name) + "/" + key, value);
  };
  for (const auto& [key, value] : player.object->properties()) {
    if (key.starts_with("anims/")) add(key.substr(6), value);
    if (key.starts_with("libraries/")) add_library(key.substr(10), value);
  }
  if (const Object::Shared libraries = player.object->resource("libraries")) {
    for (const auto& [key, value] : libraries->properties()) add_library(key, value);
  }
  return all;
}

/// How much of what is saved switched off an animation switches on, the weightiest first.
struct Awakening {
  int emitters = 0;
  int hidden_nodes = 0;
  int materials = 0;  // tracks on them
  auto operator<=>(const Awakening&) const = default;
};

Awakening awakening_of(const std::vector<Track>& tracks, const SceneNode& stage) {
  Awakening sum;
  for (const Track& track : tracks) {
    const SceneNode* node = stage.find(track.node);
    if (node == nullptr) continue;
    const std::string& key = track.property.front();
    if (key == "material") ++sum.materials;
    const Variant* saved = node->object->find(key);
    if (saved == nullptr || !hides(key, *saved)) continue;
    const auto shows = [&](const Track::Key& each) { return !hides(key, each.value); };
    if (std::ranges::any_of(track.keys, shows)) ++(key == "emitting" ? sum.emitters : sum.hidden_nodes);
  }
  return sum;
}

}  // namespace

bool hides(std::string_view property, const Variant& value) {
  const bool is_switch = property == "visible" || property == "emitting" || property == "amount_ratio";
  const bool is_scale = property == "scale" || property == "rect_scale";
  if (!is_switch && !is_scale && !property.ends_with("modulate")) return false;
  const std::vector<double> parts = value.as_numbers();
  const auto is_nothing = [](double part) { return std::abs(part) < 0.002; };
  return is_scale ? std::ranges::any_of(parts, is_nothing) : !parts.empty() && is_nothing(parts.back());
}

Timeline::Timeline(const SceneNode& root) {
  const std::vector<const SceneNode*> nodes = root.subtree();
  const bool has_emitters = std::ranges::any_of(
      nodes, [](const SceneNode* node) { return kind_of(node->type()) == NodeKind::emitter; });
  for (const SceneNode* node : nodes) {
    if (node->type() == "AnimationPlayer") play(*node, has_emitters);
  }
  for (const SceneNode* node : nodes) add_flip_books(*node);
}

void Timeline::play(const SceneNode& player, bool scene_has_emitters) {
  const Object& saved = *player.object;
  const SceneNode* stage = player.find(saved.text("root_node", ".."));
  if (stage == nullptr) return;
  struct Candidate {
    Played played;
    std::vector<Track> tracks;
    Awakening awakening;
  };
  std::optional<Candidate> best;
  std::optional<Candidate> automatic;
  for (Played& played : animations_of(player)) {
    const double speed = saved.number(saved.key_for("playback_speed", "speed_scale"), 1);
    std::vector<Track> tracks = tracks_of(*played.animation, AnimationClock::of(*played.animation, speed));
    const Awakening awakening = awakening_of(tracks, *stage);
    Candidate candidate{std::move(played), std::move(tracks), awakening};
    if (candidate.played.name == saved.text("autoplay")) {
      automatic = std::move(candidate);
    } else if (!best || awakening > best->awakening) {
      best = std::move(candidate);
    }
  }
  if (automatic && (!best || best->awakening.emitters == 0 || automatic->awakening.emitters > 0)) {
    best = std::move(automatic);
  } else if (!best || (scene_has_emitters && best->awakening.emitters + best->awakening.hidden_nodes == 0)) {
    return;  // without emitters, an animation is all the motion that there is
  }
  played_.push_back(std::move(best->played));
  for (Track& track : best->tracks) bind(*stage, std::move(track));
}

void Timeline::bind(const SceneNode& stage, Track track) {
  const SceneNode* target = stage.find(track.node);
  if (target == nullptr) return;
  rename_aliases(track);
  const auto shared = std::make_shared<const Track>(std::move(track));
  tracks_[target].push_back(shared);

  // A change to a material reaches all that share it.
  const std::string& key = shared->property.front();
  if (shared->property.size() < 2 || !key.ends_with("material")) return;
  const Object::Shared material = target->object->resource(key);
  for (const SceneNode* other : stage.subtree()) {
    if (material && other != target && is_painted(kind_of(other->type())) &&
        other->object->resource(key) == material)
      tracks_[other].push_back(shared);
  }
}

/// A script starts most sprites' animations, so they play whether or not they are saved playing.
void Timeline::add_flip_books(const SceneNode& node) {
  const NodeKind kind = kind_of(node.type());
  if (!tracks_on(node, [](std::string_view key) { return key == "frame" || key == "texture"; }).empty())
    return;
  std::optional<Track> track;
  if (kind == NodeKind::animated_sprite) track = track_of_frames(*at(node, 0));
  if (kind == NodeKind::sprite || kind == NodeKind::texture_rect) {
    if (const Object::Shared texture = node.object->resource("texture")) track = track_of_texture(*texture);
  }
  if (track) tracks_[&node].push_back(std::make_shared<const Track>(std::move(*track)));
}

Tracks Timeline::tracks_on(const SceneNode& node, const std::function<bool(std::string_view)>& wanted) const {
  Tracks chosen;
  if (const auto found = tracks_.find(&node); found != tracks_.end()) {
    for (const auto& track : found->second) {
      if (wanted(track->property.front())) chosen.push_back(track.get());
    }
  }
  return chosen;
}

Object::Shared Timeline::at(const SceneNode& node, Seconds time) const {
  const auto found = tracks_.find(&node);
  if (found == tracks_.end()) return node.object;
  auto state = std::make_shared<Object>(*node.object);
  for (const auto& track : found->second) {
    if (std::optional<Variant> value = track->at(time)) assign(*state, track->property, std::move(*value));
  }
  return state;
}

}  // namespace fxreel::godot
