#include "world/lifetime.hpp"

namespace fxreel {
namespace {

/// Whether a test holds for a layer or for one of its ancestors.
template <class Test>
bool any_in_line(const Scene& scene, LayerId id, const Test& test) {
  for (std::optional<LayerId> at = id; at; at = scene.layer(*at).parent) {
    if (test(*at, scene.layer(*at))) return true;
  }
  return false;
}

}  // namespace

Lifetime lifetime_of(const Scene& scene, LayerId id) {
  const SceneLayer& layer = scene.layer(id);
  const Lifetime parent = layer.parent ? lifetime_of(scene, *layer.parent) : Lifetime{};
  const Seconds own_end = parent.clock_zero + layer.keys.end.value_or(Lifetime::never);
  return {
      .clock_zero = parent.clock_zero + layer.keys.time_offset,
      .appears = std::max(parent.appears, parent.clock_zero + layer.keys.start.value_or(-Lifetime::never)),
      .begins = std::max(parent.appears, parent.clock_zero + layer.keys.start.value_or(0)),
      .ends = std::min(parent.ends, own_end),
      .own_end = own_end};
}

bool stands_still(const Scene& scene, LayerId id) {
  const auto moves = [](LayerId, const SceneLayer& layer) {
    const CommonKeys& keys = layer.keys;
    // A percentage follows the parent's picture, which may pan.
    const bool travels = keys.position && (!keys.position->is_constant() ||
                                           (layer.parent && keys.position->at(0).relative != Vec2{}));
    return travels || keys.along || !keys.rotation.is_constant() || !keys.scale.is_constant();
  };
  return !any_in_line(scene, id, moves) && !rides_on_a_body(scene, id);
}

bool rides_on_a_body(const Scene& scene, LayerId id) {
  return any_in_line(scene, id, [&scene](LayerId, const SceneLayer& layer) {
    return layer.behaviour->traits().stage == StepStage::bodies ||
           (layer.keys.along && route_rides_on_a_body(scene, layer.keys.along->path.id));
  });
}

std::vector<LayerId> carriers_of_route(const Scene& scene, LayerId route) {
  std::vector<LayerId> carriers = scene.layer(route).behaviour->route_sources(scene);
  carriers.push_back(route);
  return carriers;
}

bool route_rides_on_a_body(const Scene& scene, LayerId route) {
  return std::ranges::any_of(carriers_of_route(scene, route),
                             [&scene](LayerId id) { return rides_on_a_body(scene, id); });
}

bool descends_from(const Scene& scene, LayerId id, LayerId ancestor) {
  return any_in_line(scene, id, [ancestor](LayerId at, const SceneLayer&) { return at == ancestor; });
}

bool jumps_between(const Scene& scene, LayerId id, Seconds from, Seconds to) {
  return any_in_line(scene, id, [&](LayerId at, const SceneLayer& layer) {
    const Seconds zero = lifetime_of(scene, at).clock_zero;
    const auto jumps = [&](const auto& value) { return jumps_between(value, from - zero, to - zero); };
    const CommonKeys& keys = layer.keys;
    if (keys.along && (jumps(keys.along->progress) || jumps_between(scene, keys.along->path.id, from, to)))
      return true;
    return (keys.position && jumps(*keys.position)) || jumps(keys.rotation) || jumps(keys.scale);
  });
}

}  // namespace fxreel
