#include "import/godot/starting.hpp"

#include <array>
#include <set>

#include "base/limits.hpp"
#include "import/engines/keyframes.hpp"
#include "import/formats/fields.hpp"
#include "import/godot/nodes/inherited_look.hpp"
#include "import/godot/nodes/materials.hpp"
#include "import/godot/nodes/node_kinds.hpp"
#include "import/godot/nodes/placement.hpp"

namespace fxreel::godot {
namespace {

/// Godot 3 acts on a key once the frame that passes it is over. Its player adds the frames up in floats.
Seconds switch_time(Seconds key, Generation generation) {
  constexpr Seconds latest_counted = 30;
  if (generation != Generation::three || key == 0 || key > latest_counted) return key;
  int frames = 0;
  for (float played = 0; played <= static_cast<float>(key); ++frames) played += 1.0F / 60;
  return frames / 60.0;
}

void switch_at(Seconds time, const Track::Key& key, const EmitterTimes& times,
               std::vector<EmittingSpan>& spans) {
  const bool wants_on = !hides("emitting", key.value);
  const bool is_on =
      !spans.empty() && !spans.back().to && (!times.one_shot || time < spans.back().from + times.period);
  if (is_on && wants_on && !key.restarts) return;
  if (!spans.empty() && !spans.back().to) spans.back().to = time;
  if (!spans.empty() && spans.back().to == spans.back().from) spans.pop_back();
  if (wants_on && spans.size() < limits::cycle_spans) spans.push_back({time, {}});
}

Emission switched_emission(const SceneNode& node, const Timeline& timeline) {
  Emission emission;
  std::multimap<Seconds, const Track::Key*> switches;
  for (const Track* track :
       timeline.tracks_on(node, [](std::string_view key) { return key == "emitting"; })) {
    if (track->clock.loops()) emission.every = without_noise(track->clock.lap());
    for (const Track::Key& key : track->keys) {
      if (key.time <= track->clock.length)
        switches.emplace(switch_time(std::max(key.time, 0.0) / track->clock.speed, node.object->generation),
                         &key);
    }
  }
  const EmitterTimes times = times_of(*timeline.at(node, 0));
  std::vector<EmittingSpan>& spans = emission.spans;
  // A lap begins as the one before has ended.
  const bool follows_a_lap = emission.every && !switches.empty();
  if (follows_a_lap ? !times.one_shot && !hides("emitting", switches.rbegin()->second->value)
                    : node.object->flag("emitting", true))
    spans.emplace_back();
  for (const auto& [time, key] : switches) switch_at(time, *key, times, spans);
  if (spans.empty()) return {{EmittingSpan{}}, {}};
  if (!times.one_shot && spans.size() == 1 && spans.front().from == 0 && !spans.front().to)
    emission.every.reset();
  if (emission.every && !spans.back().to && spans.back().from >= *emission.every) spans.pop_back();
  if (spans.empty()) spans.emplace_back();
  return emission;
}

/// When a node is last seen: infinity if it stays or comes back, and nothing if it never is.
std::optional<Seconds> last_sight_of(const SceneNode& node, const Timeline& timeline) {
  Tracks tracks;
  for (const SceneNode* each = &node; each != nullptr; each = carrier_of(*each)) {
    const Tracks own = timeline.tracks_on(*each, [](std::string_view key) {
      return key == "visible" || key.ends_with("modulate") || key == "scale" || key == "rect_scale" ||
             key == "amount_ratio";
    });
    tracks.insert(tracks.end(), own.begin(), own.end());
  }
  const SampleTimes sampling = SampleTimes::of(tracks, 15, 2);
  for (std::size_t i = sampling.times.size(); i-- > 0;) {
    if (!InheritedLook::of(node, sampling.times[i], timeline).is_seen()) continue;
    const bool stays = sampling.loops || i + 1 == sampling.times.size();
    return stays ? std::numeric_limits<Seconds>::infinity() : sampling.times[i + 1];
  }
  return std::nullopt;
}

/// The emitters or, without any, the nodes with a shader or, without any, all that paint.
std::vector<const SceneNode*> effect_nodes_in(const SceneNode& root, const Timeline& timeline) {
  std::array<std::vector<const SceneNode*>, 3> ranks;
  for (const SceneNode* node : root.subtree()) {
    const NodeKind kind = kind_of(node->type());
    if (!is_painted(kind)) continue;
    const Object::Shared material = InheritedLook::of(*node, 0, timeline).material;
    ranks.at(kind == NodeKind::emitter ? 0 : has_shader(material) ? 1 : 2).push_back(node);
  }
  return !ranks[0].empty() ? ranks[0] : !ranks[1].empty() ? ranks[1] : ranks[2];
}

void reveal_among(SceneNode& node, const std::set<const SceneNode*>& chosen) {
  for (const auto& child : node.children) reveal_among(*child, chosen);
  if (!chosen.contains(&node)) return;
  auto shown = std::make_shared<Object>(*node.object);
  for (const std::string_view key :
       {"visible", "modulate", "self_modulate", "scale", "rect_scale", "amount_ratio"}) {
    const Variant* saved = node.object->find(key);
    if (saved == nullptr || !hides(key, *saved)) continue;
    std::vector<double> parts = saved->as_numbers();
    parts.back() = 1;
    shown->set(key, key.ends_with("modulate") ? Variant::of(std::move(parts), saved->where) : Variant{});
  }
  node.object = std::move(shown);
}

/// Emitters tell their own ends, and there is no need to wait for `queue_free()`.
bool only_switches_off(const Track& track) {
  const std::string& key = track.property.front();
  return key == "emitting" ||
         (key == "visible" && track.keys.size() == 1 && hides(key, track.keys.front().value));
}

/// The latest of the times that a scene's parts need.
struct Pacing {
  void ends_at(Seconds time) { last_end = std::max(last_end.value_or(0), time); }
  void settles_at(Seconds time) { settling = std::max(settling.value_or(0), time); }

  std::optional<Seconds> last_end;  // of those that end
  std::optional<Seconds> settling;  // of those that go on
  Seconds longest_lap = 0;
};

void pace_emitter(const SceneNode& node, const Emissions& emissions, const Timeline& timeline,
                  Pacing& pacing) {
  const std::optional<Seconds> last_sight = last_sight_of(node, timeline);
  if (!last_sight) return;
  const SceneNode* source = &node;
  Seconds delay = 0;  // from the death of the source's particle to that of its last descendant
  for (; emissions.at(source).parent != nullptr; source = emissions.at(source).parent)
    delay += times_of(*timeline.at(*source, 0)).period;
  const Emission& emission = emissions.at(source);
  const EmittingSpan& last = emission.spans.back();
  const EmitterTimes times = times_of(*timeline.at(*source, 0));
  if (!emission.every && (times.one_shot || last.to)) {
    const Seconds end = times.one_shot ? last.from + times.last_death : *last.to + times.period;
    pacing.ends_at(std::min(end + delay, *last_sight));
  } else if (std::isfinite(*last_sight)) {
    pacing.ends_at(*last_sight);
  } else {
    pacing.settles_at(last.from + std::max(times.period + delay - times.preprocess, 0.0));
  }
}

}  // namespace

Emissions emissions_of(const SceneNode& root, const Timeline& timeline) {
  Emissions emissions;
  const std::vector<const SceneNode*> nodes = root.subtree();
  for (const SceneNode* node : nodes) {
    if (is_emitter(node->type())) emissions[node] = switched_emission(*node, timeline);
  }
  for (const SceneNode* node : nodes) {
    if (!emissions.contains(node) || !node->object->has("sub_emitter")) continue;
    const auto child = emissions.find(node->find(node->object->text("sub_emitter")));
    const Object::Shared material = node->object->resource("process_material");
    if (child == emissions.end() || child->second.parent != nullptr || !material ||
        !material->flag("sub_emitter_mode"))
      continue;
    const SceneNode* source = node;
    while (source != nullptr && source != child->first) source = emissions.at(source).parent;
    if (source == nullptr) child->second.parent = node;  // else it would start itself
  }
  return emissions;
}

void reveal_effect(SceneNode& root, const Timeline& timeline) {
  std::set<const SceneNode*> chosen;
  for (const SceneNode* node : effect_nodes_in(root, timeline)) {
    if (last_sight_of(*node, timeline)) return;
    for (; node != nullptr; node = carrier_of(*node)) chosen.insert(node);
  }
  reveal_among(root, chosen);
}

Seconds duration_of(const SceneNode& root, const Emissions& emissions, const Timeline& timeline) {
  Pacing pacing;
  for (const SceneNode* node : root.subtree()) {
    if (emissions.contains(node)) pace_emitter(*node, emissions, timeline, pacing);
    if (kind_of(node->type()) < NodeKind::canvas || node->type().starts_with("Audio")) continue;
    for (const Track* track : timeline.tracks_on(*node, [](std::string_view) { return true; })) {
      if (track->clock.loops()) {
        pacing.settles_at(0);
        pacing.longest_lap = std::max(pacing.longest_lap, track->clock.lap());
      } else if (!only_switches_off(*track)) {
        // A flip book shows its last frame for a while, and other tracks have done their work at their last
        // key.
        const bool is_frames = track->property.back().ends_with("frame");
        pacing.ends_at(
            std::min(is_frames ? track->clock.length : track->keys.back().time, track->clock.length) /
            track->clock.speed);
      }
    }
  }
  if (!pacing.settling && pacing.last_end.value_or(0) > 0) return shown_duration(pacing.last_end, 0);
  const Seconds endless = std::max(shown_duration(std::nullopt, pacing.settling.value_or(0)),
                                   shown_duration(pacing.last_end.value_or(0), 0));
  // Whole laps, so that the clip can loop.
  const Seconds lap = pacing.longest_lap;
  return lap > 0 && lap <= 15 ? without_noise(std::ceil(endless / lap - 1e-6) * lap) : endless;
}

}  // namespace fxreel::godot
