#include "base/maths.hpp"
#include "layers/box_size.hpp"
#include "layers/stroke.hpp"
#include "param/codecs.hpp"
#include "param/morph.hpp"

namespace fxreel {
namespace {

using Outline = std::vector<Vec2>;

/// Adds a quarter circle, cut so finely that it strays by under a fiftieth of a pixel.
void add_quarter_circle(Outline& outline, Vec2 center, double radius, Degrees from, const Painter& painter) {
  const double radius_pixels = radius * painter.pixels_per_point();
  const int pieces = static_cast<int>(std::clamp(4 * std::sqrt(radius_pixels), 4.0, 2048.0));
  for (int i = 0; i <= pieces; ++i)
    outline.push_back(center + maths::heading(from + 90.0 * i / pieces) * radius);
}

Outline rounded_box(const Rect& box, double radius, const Painter& painter) {
  radius = std::min({radius, box.size().x / 2, box.size().y / 2});
  Outline outline;
  Degrees from = 180;
  for (const Vec2 center : box.grown({-radius, -radius}).corners()) {
    if (radius > 0) {
      add_quarter_circle(outline, center, radius, from, painter);
    } else {
      outline.push_back(center);
    }
    from += 90;
  }
  return outline;
}

struct FilledShape : Layer {
  Animated<Color> color = Color::white();
  std::optional<Stroke> stroke;

  void describe_look(Table& table) {
    table.add("color", color, R"(The fill; "transparent" leaves only the stroke.)");
    table.add("stroke", stroke, "A line along the edge, half of it on each side.").otherwise("none");
  }

  void fit_to_loop(LoopFit& /*fit*/) override {}  // only keyframes change it

  void draw_outline(const Outline& outline, Seconds time, Painter& painter) const {
    painter.fill(outline, color.at(time));
    if (stroke) stroke->draw(outline, Closure::closed, time, painter);
  }
};

struct RectLayer final : FilledShape {
  BoxSize size;
  Animated<double> corner_radius = 0;

  void describe(Table& table) override {
    table.add("size", size, "Its width and height.").length();
    table.add("corner_radius", corner_radius, "Rounds the corners.").length();
    describe_look(table);
  }

  Footprint footprint(Seconds time, Vec2 frame_size) const override {
    return footprint_of(size, time, frame_size);
  }
  LayerTraits traits() const override { return {.is_backdrop = std::holds_alternative<WholeFrame>(size)}; }

  void draw(const Moment& moment, Painter& painter) const override {
    const double radius = corner_radius.at(moment.time);
    if (radius > 0 || stroke)
      return draw_outline(rounded_box(moment.box, radius, painter), moment.time, painter);
    painter.rect({.box = moment.box, .paint = {shader::Solid()}, .tint = color.at(moment.time)});
  }
};

struct CircleLayer final : FilledShape {
  Animated<double> radius = 50;

  void describe(Table& table) override {
    table.add("radius", radius, "Its radius. An uneven `scale` makes an ellipse.").length();
    describe_look(table);
  }

  Footprint footprint(Seconds time, Vec2 /*frame_size*/) const override {
    return {Rect::centered(Vec2{2, 2} * radius.at(time))};
  }

  void draw(const Moment& moment, Painter& painter) const override {
    draw_outline(rounded_box(moment.box, radius.at(moment.time), painter), moment.time, painter);
  }
};

struct PolygonLayer final : FilledShape {
  Morph<Vec2, MorphKind::closed_path> path;
  int sides = 6;
  Animated<double> radius = 50;
  std::optional<Animated<double>> inner_radius;

  void describe(Table& table) override {
    table
        .add("path", path,
             "Its corners, around `position` unless it has an anchor. It may be concave or cross itself.")
        .unit(Unit::points)
        .items({3, limits::polygon_corners})
        .otherwise("a regular polygon");
    table.add("sides", sides, "Of a regular polygon, whose first corner points up.").within(3, 1000);
    table.add("radius", radius, "From the centre of a regular polygon to its corners.").length();
    table.add("inner_radius", inner_radius, "Makes a regular polygon a star with its notches at this radius.")
        .length()
        .otherwise("no notches");
    describe_look(table);
  }

  Outline corners(Seconds time) const {
    Outline outline;
    for (const Animated<Vec2>& corner : path) outline.push_back(corner.at(time));
    for (int i = 0; path.empty() && i < sides; ++i) {
      outline.push_back(maths::heading(90 + 360.0 * i / sides) * radius.at(time));
      if (inner_radius)
        outline.push_back(maths::heading(90 + 360 * (i + 0.5) / sides) * inner_radius->at(time));
    }
    return outline;
  }

  Footprint footprint(Seconds time, Vec2 /*frame_size*/) const override {
    Rect box = Rect::nothing();
    for (const Vec2 corner : corners(time)) box.include(corner);
    return {box};
  }

  void draw(const Moment& moment, Painter& painter) const override {
    const Vec2 anchor_shift = moment.box.min - footprint(moment.time, {}).box.min;
    Outline outline = corners(moment.time);
    for (Vec2& corner : outline) corner = corner + anchor_shift;
    draw_outline(outline, moment.time, painter);
  }
};

}  // namespace

LayerType rect_type() {
  return LayerType::of<RectLayer>("rect", "A rectangle, with square or round corners.");
}
LayerType circle_type() { return LayerType::of<CircleLayer>("circle", "A disc or a ring."); }
LayerType polygon_type() {
  return LayerType::of<PolygonLayer>(
      "polygon", "A shape with straight sides: any outline, a regular polygon or a star.");
}

}  // namespace fxreel
