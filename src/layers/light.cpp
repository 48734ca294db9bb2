#include "base/maths.hpp"
#include "draw/painter.hpp"
#include "lighting/lighting.hpp"
#include "param/codecs.hpp"
#include "view/debug_overlay.hpp"

namespace fxreel {
namespace {

struct LightLayer final : Layer, Light {
  Animated<double> glow = 0;

  void describe(Table& table) override {
    table.add("radius", radius, "Where its light ends.").length();
    table.add("color", color, "Multiplies what it reveals.");
    table.add("intensity", intensity, "At distance d it gives intensity · (1 − d / radius), up to 1.")
        .within(0, 1000);
    table
        .add("falloff", falloff,
             "The power that (1 − d / radius) is raised to; 2 gives a bright core with a long tail.")
        .within(0, 16);
    table.add("cone", cone, "The full angle of its beam, about the layer's +x.")
        .unit(Unit::degrees)
        .within(0, 360);
    table.add("feather", feather, "The soft edge inside each side of the cone.")
        .unit(Unit::degrees)
        .within(0, 180);
    table
        .add("texture", texture,
             "An image whose alpha replaces (1 − d / radius). Its longer side spans the diameter.")
        .otherwise("none");
    table.add("flicker", flicker, "The largest share of its intensity that it loses at random.").within(0, 1);
    table.add("flicker_rate", flicker_rate, "How quickly it flickers.")
        .unit(Unit::per_second)
        .within(0, 1000);
    table.add("glow", glow, "Makes the light itself visible, as in haze, by adding this much of its colour.")
        .within(0, 16);
    table.add("shadows", shadows, "Whether surfaces block it.");
    table.add("softness", softness, "The radius of its source. The larger, the softer its shadows.").length();
  }

  void fit_to_loop(LoopFit& fit) override { fit_flicker_to(fit); }
  LayerTraits traits() const override {
    return {.can_draw = !glow.is_constant() || glow.at(0) > 0, .light = this};
  }

  void draw(const Moment& moment, Painter& painter) const override {
    const double brightness = glow.at(moment.time);
    if (brightness <= 0) return;
    Lighting lighting(painter.projection());
    lighting.add(*this, moment, 1);
    const Rect area = lighting.lit_area();
    if (area.empty()) return;
    painter.light_map(std::move(lighting).finish({shader::Glow{brightness}}, area));
  }

  void draw_debug(const Moment& moment, Painter& painter) const override {
    constexpr int pieces = 72;
    const Degrees opening = cone.at(moment.time);
    std::vector<Vec2> outline;
    if (opening < 360) outline.push_back(as_seen(moment.pose.origin, moment));
    for (int i = 0; i <= pieces; ++i) {
      const Vec2 rim =
          maths::heading(opening * (static_cast<double>(i) / pieces - 0.5)) * radius.at(moment.time);
      outline.push_back(as_seen(moment.pose.point(at_depth(rim)), moment));
    }
    mark_line(painter, outline, Closure::closed, {1, 0.9, 0.3, 1});
  }

  void hash_state(const Moment& moment, Hasher& hasher) const override { hasher.add(intensity_at(moment)); }
};

}  // namespace

LayerType light_type() {
  return LayerType::of<LightLayer>(
      "light", "A round light, a beam or a shape that cuts the darkness, from anywhere in the tree.");
}

}  // namespace fxreel
