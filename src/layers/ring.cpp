#include "materials/strip_painter.hpp"
#include "world/layer.hpp"

namespace fxreel {
namespace {

struct RingLayer final : Layer {
  static constexpr double usual_width = 8;

  Animated<double> radius = 50;
  Animated<Vec2> arc = Vec2{0, 360};
  BandEdge edge = BandEdge::middle;
  StripLook look;

  void describe(Table& table) override {
    table.add("radius", radius, "Of its middle line.").length();
    table
        .add("arc", arc,
             "The angles of its start and its end, from +x. If the end is the smaller, it runs clockwise.")
        .unit(Unit::degrees);
    table.add("edge", edge, "The line that stays a circle where it narrows; `outer` makes a crescent.");
    look.describe(table, "8");
  }

  void fit_to_loop(LoopFit& fit) override { look.fit_to_loop(fit); }

  Value::Object inspect(const Moment& moment) const override {
    return with_material({}, look.shader, moment.time);
  }

  Footprint footprint(Seconds time, Vec2 /*frame_size*/) const override {
    return {Rect::centered(Vec2{1, 1} *
                           (2 * radius.at(time) + (look.width ? look.width->at(time) : usual_width)))};
  }

  void draw(const Moment& moment, Painter& painter) const override {
    const Vec2 ends = arc.at(moment.time);
    StripPainter strips(look, moment, usual_width, painter);
    strips.arc({radius.at(moment.time), ends.x, ends.y, edge},
               moment.pose * Transform{.origin = at_depth(moment.box.center())}, {});
    std::move(strips).finish();
  }
};

}  // namespace

LayerType ring_type() {
  return LayerType::of<RingLayer>(
      "ring", "A ring or an arc, whose texture runs around it: a shock wave, a crescent or a magic circle.");
}

}  // namespace fxreel
