#include "base/maths.hpp"
#include "draw/painter.hpp"
#include "layers/box_size.hpp"
#include "param/codecs.hpp"
#include "world/color_ramp.hpp"

namespace fxreel {
namespace {

enum class GradientShape { linear, radial };
constexpr std::string_view names_of(GradientShape) { return "linear radial"; }

struct GradientLayer final : Layer {
  BoxSize size;
  ColorRamp ramp;
  GradientShape shape = GradientShape::linear;
  Animated<double> angle = 0;
  Animated<Vec2> center = Vec2{0.5, 0.5};
  std::optional<Animated<double>> radius;

  void describe(Table& table) override {
    table.add("size", size, "Its width and height.").length();
    ramp.describe(table, "From the bottom to the top, or from the centre outwards.");
    table.add("shape", shape, "Along a line, or in circles.");
    table.add("angle", angle, "Turns a linear gradient; at -90 it runs from left to right.")
        .unit(Unit::degrees);
    table.add("center", center, "Of a radial gradient, as fractions of its size from the bottom left.")
        .within(-100, 100);
    table.add("radius", radius, "Where a radial gradient reaches its last colour.")
        .length()
        .otherwise("the farthest corner");
  }

  void check(Findings& findings) const override { ramp.check(findings); }

  void fit_to_loop(LoopFit& /*fit*/) override {}  // only keyframes change it

  Footprint footprint(Seconds time, Vec2 frame_size) const override {
    return footprint_of(size, time, frame_size);
  }
  LayerTraits traits() const override { return {.is_backdrop = std::holds_alternative<WholeFrame>(size)}; }

  void draw(const Moment& moment, Painter& painter) const override {
    PaintedRect rect{.box = moment.box,
                     .paint = {shader::Gradient{ramp.at(moment.time), shape == GradientShape::radial}}};
    if (shape == GradientShape::radial) {
      rect.uv = in_radii(moment.box, moment.time);
    } else {
      rect.uv = along_direction(moment.box.size(), moment.time);
    }
    painter.rect(std::move(rect));
  }

 private:
  /// Coordinates whose length is 1 at the last colour.
  Rect in_radii(const Rect& box, Seconds time) const {
    const Rect around = box.moved(-box.at(center.at(time)));
    double reach = 0;
    for (const Vec2 corner : around.corners()) reach = std::max(reach, length(corner));
    const double scale = 1 / std::max(radius ? radius->at(time) : reach, 1e-6);
    return {around.min * scale, around.max * scale};
  }

  /// Coordinates whose sum runs from -0.5 to 0.5, so that opposite corners get the end colours.
  Rect along_direction(Vec2 box_size, Seconds time) const {
    const Vec2 rise = maths::heading(90 + angle.at(time)) * box_size;
    return Rect::centered(rise * (1 / std::max(std::abs(rise.x) + std::abs(rise.y), 1e-6)));
  }
};

}  // namespace

LayerType gradient_type() {
  return LayerType::of<GradientLayer>(
      "gradient", "A linear or radial run of colours, dithered so that it shows no bands.");
}

}  // namespace fxreel
