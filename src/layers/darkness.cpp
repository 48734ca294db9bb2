#include <set>

#include "draw/painter.hpp"
#include "lighting/lighting.hpp"
#include "param/codecs.hpp"
#include "param/layer_ref.hpp"
#include "world/world.hpp"

namespace fxreel {
namespace {

struct DarknessLayer final : Layer {
  Animated<Color> color = Color{0, 0, 0, 1};
  std::optional<std::vector<LayerRef<"light">>> lights;

  void describe(Table& table) override {
    table.add("color", color, "What is left where no light falls. `opacity` says how much of it.");
    table.add("lights", lights, "The lights that cut it.").otherwise("all");
  }

  void fit_to_loop(LoopFit& /*fit*/) override {}  // only keyframes change it
  LayerTraits traits() const override { return {.covers_earlier_siblings = true}; }

  void draw(const Moment& moment, Painter& painter) const override {
    const World& world = *moment.world;
    const Moment canvas = world.canvas_moment(moment.scene_time);
    Lighting lighting(painter.projection());
    for (const LayerId id : lights ? chosen_lights() : world.lights()) {
      const Moment seen =
          world.scene().layer(id).parent ? world.moment(id, moment.scene_time) : world.moment(id, canvas);
      if (seen.present && seen.visible) lighting.add(*world.layer(id).traits().light, seen, seen.opacity);
    }
    // At the top level it is an overlay for whatever may be laid behind a transparent output.
    const shader::Darkness darkness{color.at(moment.time), !world.scene().layer(moment.layer).parent};
    painter.light_map(std::move(lighting).finish({darkness}, everywhere));
  }

 private:
  std::vector<LayerId> chosen_lights() const {
    std::set<LayerId> ids;
    for (const auto& reference : *lights) ids.insert(reference.id);
    return {ids.begin(), ids.end()};
  }
};

}  // namespace

LayerType darkness_type() {
  return LayerType::of<DarknessLayer>(
      "darkness", "Covers all that was drawn before it in its parent, except where lights cut it.");
}

}  // namespace fxreel
