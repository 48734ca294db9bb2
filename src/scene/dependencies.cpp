#include "scene/dependencies.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "world/lifetime.hpp"

namespace fxreel {
namespace {

struct Dependency {
  LayerId on;
  bool is_named = false;  // by the key that is being checked, rather than by the tree
};

/// Follows what one kind of work on a layer needs of other layers.
class DependencyWalk {
 public:
  using Needs = std::function<std::vector<Dependency>(LayerId)>;
  using Report = std::function<void(LayerId, std::string)>;

  DependencyWalk(const Scene& scene, Needs needs, Report report)
      : scene_(scene), needs_(std::move(needs)), report_(std::move(report)), costs_(scene.layers.size()) {}

  struct Cost {
    double layers = 1;  // that are visited, each as often as it is needed
    std::size_t depth = 1;
  };

  Cost cost_of(LayerId id) {
    if (const std::optional<Cost> known = costs_[index_of(id)]) return *known;
    if (way_.size() > limits::linked_depth) return {1, way_.size()};
    if (const auto start = std::ranges::find(way_, id, &Dependency::on); start != way_.end()) {
      report_circle({start, way_.end()});
      return {};
    }
    Cost cost;
    for (const Dependency& need : needs_(id)) {
      way_.push_back({id, need.is_named});
      const Cost more = cost_of(need.on);
      way_.pop_back();
      cost = {cost.layers + more.layers, std::max(cost.depth, more.depth + 1)};
    }
    costs_[index_of(id)] = cost;
    return cost;
  }

 private:
  void report_circle(std::vector<Dependency> circle) const {
    std::rotate(circle.begin(), std::ranges::find_if(circle, &Dependency::is_named), circle.end());
    std::string names;
    for (const Dependency& step : circle) names += scene_.layer(step.on).name + " -> ";
    report_(circle.front().on, "this is circular: " + names + scene_.layer(circle.front().on).name);
  }

  const Scene& scene_;
  Needs needs_;
  Report report_;
  std::vector<std::optional<Cost>> costs_;
  std::vector<Dependency> way_;  // each layer on it, and how it leads to the next
};

std::vector<Dependency> needs_to_draw(const Scene& scene, LayerId id) {
  std::vector<Dependency> needs;
  for (const LayerId child : scene.layer(id).children) {
    if (!scene.layer(child).is_only_a_mask) needs.push_back({child});
  }
  if (const std::optional<LayerMask>& mask = scene.layer(id).keys.mask)
    needs.push_back({mask->layer.id, true});
  return needs;
}

std::vector<Dependency> needs_to_place(const Scene& scene, LayerId id) {
  const SceneLayer& layer = scene.layer(id);
  std::vector<Dependency> needs;
  if (layer.parent) needs.push_back({*layer.parent});
  if (!layer.keys.along) return needs;
  for (const LayerId carrier : carriers_of_route(scene, layer.keys.along->path.id))
    needs.push_back({carrier, true});
  return needs;
}

/// A layer stays in view if any that it masks says so.
void mark_masks(Scene& scene) {
  for (const bool showing : {false, true}) {
    for (const LayerId id : scene.layer_ids()) {
      const std::optional<LayerMask>& mask = scene.layer(id).keys.mask;
      if (mask && mask->show == showing) scene.layers[index_of(mask->layer.id)].is_only_a_mask = !showing;
    }
  }
}

}  // namespace

void link_layers(Scene& scene, const LayerDirectory& directory, Reader& reader) {
  const auto report_at = [&](std::string_view key) {
    return [&, key](LayerId id, std::string message) {
      const Reader::Step at_layer(reader, directory.entry(id).path);
      Findings(reader, *directory.entry(id).layer).error(key, std::move(message));
    };
  };
  mark_masks(scene);
  DependencyWalk drawing(scene, std::bind_front(needs_to_draw, std::cref(scene)), report_at("mask"));
  DependencyWalk placing(scene, std::bind_front(needs_to_place, std::cref(scene)), report_at("along"));
  double draws = 0;
  for (const LayerId id : scene.layer_ids()) {
    const CommonKeys& keys = scene.layer(id).keys;
    if (keys.mask) {
      draws += drawing.cost_of(keys.mask->layer.id).layers;
      if (draws > limits::layer_draws || drawing.cost_of(id).depth > limits::linked_depth) {
        return report_at("mask")(
            id,
            fmt::format("masks may lead through {} layers, and draw {:.0f} in all; this passes that limit",
                        limits::linked_depth, limits::layer_draws));
      }
    }
    if (const DependencyWalk::Cost cost = keys.along ? placing.cost_of(id) : DependencyWalk::Cost();
        cost.layers > limits::carriers || cost.depth > limits::linked_depth)
      return report_at("along")(
          id, fmt::format("its place depends on too many others; the limit is {:.0f}, and {} in a row",
                          limits::carriers, limits::linked_depth));
  }
  if (reader.error_count() > 0) return;
  for (const LayerId id : scene.layer_ids()) {
    const Reader::Step at_layer(reader, directory.entry(id).path);
    Findings findings(reader, *directory.entry(id).layer);
    scene.layer(id).behaviour->check_in_scene(scene, findings);
  }
}

}  // namespace fxreel
