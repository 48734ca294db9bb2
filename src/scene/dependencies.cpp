#include "scene/dependencies.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "world/lifetime.hpp"

namespace fxreel {
namespace {

struct Dependency {
  LayerId on;
  std::string key;  // that names it; empty if the tree leads there
};

/// Follows what one kind of work on a layer needs of other layers.
class DependencyWalk {
 public:
  using Needs = std::function<std::vector<Dependency>(LayerId)>;
  using Report = std::function<void(LayerId, std::string_view key, std::string message)>;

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
      way_.push_back({id, need.key});
      const Cost more = cost_of(need.on);
      way_.pop_back();
      cost = {cost.layers + more.layers, std::max(cost.depth, more.depth + 1)};
    }
    costs_[index_of(id)] = cost;
    return cost;
  }

 private:
  void report_circle(std::vector<Dependency> circle) const {
    std::rotate(circle.begin(),
                std::ranges::find_if(circle, [](const Dependency& step) { return !step.key.empty(); }),
                circle.end());
    std::string names;
    for (const Dependency& step : circle) names += scene_.layer(step.on).name + " -> ";
    report_(circle.front().on, circle.front().key,
            "this is circular: " + names + scene_.layer(circle.front().on).name);
  }

  const Scene& scene_;
  Needs needs_;
  Report report_;
  std::vector<std::optional<Cost>> costs_;
  std::vector<Dependency> way_;  // each layer on it, and how it leads to the next
};

/// By layer, the others whose pictures it or its effects read.
using Readings = std::map<LayerId, std::vector<Dependency>>;

std::vector<Dependency> needs_to_draw(const Scene& scene, const Readings& readings, LayerId id) {
  std::vector<Dependency> needs = readings.contains(id) ? readings.at(id) : std::vector<Dependency>();
  for (const LayerId child : scene.layer(id).children) {
    if (!scene.layer(child).is_only_a_mask) needs.push_back({child});
  }

  return needs;
}

std::vector<Dependency> needs_to_place(const Scene& scene, LayerId id) {
  const SceneLayer& layer = scene.layer(id);
  std::vector<Dependency> needs;
  if (layer.parent) needs.push_back({*layer.parent});
  if (!layer.keys.along) return needs;
  for (const LayerId carrier : carriers_of_route(scene, layer.keys.along->path.id))
    needs.push_back({carrier, "along"});
  return needs;
}

/// Those of masks and of shaders' inputs. A layer stays in view if any that reads it says so.
Readings find_readings(Scene& scene, const LayerDirectory& directory,
                       std::vector<ShaderLinks::Picture> pictures) {
  for (const LayerId id : scene.layer_ids()) {
    if (const std::optional<LayerMask>& mask = scene.layer(id).keys.mask)
      pictures.push_back({directory.entry(id).path + ".mask", mask->layer.id, mask->show});
  }
  std::ranges::stable_sort(pictures, {}, &ShaderLinks::Picture::show);
  Readings readings;
  for (const ShaderLinks::Picture& picture : pictures) {
    scene.layers[index_of(picture.layer)].is_only_a_mask = !picture.show;
    if (const std::optional<LayerId> owner = directory.owner_of(picture.path))
      readings[*owner].push_back(
          {picture.layer, picture.path.substr(directory.entry(*owner).path.size() + 1)});
  }
  return readings;
}

}  // namespace

void link_layers(Scene& scene, const LayerDirectory& directory, Reader& reader) {
  const auto report = [&](LayerId id, std::string_view key, std::string message) {
    const Reader::Step at_layer(reader, directory.entry(id).path);
    Findings(reader, *directory.entry(id).layer).error(key, std::move(message));
  };
  scene.runs_shaders =
      reader.shader_links().has_shaders ||
      std::ranges::any_of(scene.shots, [](const SceneShot& shot) { return shot.scene->runs_shaders; });
  Readings readings = find_readings(scene, directory, reader.shader_links().pictures);
  DependencyWalk drawing(scene, std::bind_front(needs_to_draw, std::cref(scene), std::cref(readings)),
                         report);
  DependencyWalk placing(scene, std::bind_front(needs_to_place, std::cref(scene)), report);
  double draws = 0;
  for (const LayerId id : scene.layer_ids()) {
    for (const Dependency& reading : readings[id]) {
      draws += drawing.cost_of(reading.on).layers;
      if (draws > limits::layer_draws || drawing.cost_of(id).depth > limits::linked_depth) {
        return report(
            id, reading.key,
            fmt::format("{} may lead through {} layers, and draw {:.0f} in all; this passes that limit",
                        reading.key == "mask" ? "masks" : "inputs", limits::linked_depth,
                        limits::layer_draws));
      }
    }
    if (const DependencyWalk::Cost cost =
            scene.layer(id).keys.along ? placing.cost_of(id) : DependencyWalk::Cost();
        cost.layers > limits::carriers || cost.depth > limits::linked_depth)
      return report(id, "along",
                    fmt::format("its place depends on too many others; the limit is {:.0f}, and {} in a row",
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
