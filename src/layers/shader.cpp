#include "draw/painter.hpp"
#include "layers/box_size.hpp"
#include "shading/shader_node.hpp"
#include "world/layer.hpp"

namespace fxreel {
namespace {

struct ShaderLayer final : Layer {
  ShaderUse use{ShaderRole::layer};
  BoxSize size;
  Animated<Color> color = Color::white();

  void describe(Table& table) override {
    use.describe(table);
    table.add("size", size, "Its width and height.").length();
    table.add("color", color, "Multiplies what it draws. A Godot shader gets it as `COLOR`.");
  }

  void fit_to_loop(LoopFit& fit) override { use.fit_to_loop(fit); }

  LayerTraits traits() const override {
    return {.is_backdrop = std::holds_alternative<WholeFrame>(size), .needs_gl = true};
  }

  Footprint footprint(Seconds time, Vec2 frame_size) const override {
    return footprint_of(size, time, frame_size);
  }

  void draw(const Moment& moment, Painter& painter) const override {
    ShaderSite site = ShaderSite::of(moment, painter.projection());
    site.tint = color.at(moment.time);
    if (std::optional<Node> node = shader_node(use, site)) painter.node(std::move(*node));
  }

  Value::Object inspect(const Moment& moment) const override { return use.inspect(moment.time); }
};

}  // namespace

LayerType shader_type() {
  return LayerType::of<ShaderLayer>("shader", "A fragment shader of your own, as it was published.");
}

}  // namespace fxreel
