#include "layers/stroke.hpp"
#include "param/codecs.hpp"
#include "view/debug_overlay.hpp"

namespace fxreel {
namespace {

Color mark_color(Response response) {
  constexpr std::array<Color, 5> colors{
      {{0.3, 1, 0.4}, {0.3, 0.8, 1}, {1, 0.6, 0.1}, {1, 0.25, 0.25}, {0.6, 0.6, 0.6}}};
  return colors.at(static_cast<std::size_t>(response));
}

struct SurfaceLayer final : Layer {
  Surface line;
  std::optional<Stroke> stroke;

  void describe(Table& table) override {
    table.add("path", line.path, "Its corners, in its own space. It extends along z.")
        .unit(Unit::points)
        .items({2, limits::surface_corners})
        .required();
    table.add("more_paths", line.more_paths, "Further paths, without keyframes, that share its other keys.")
        .unit(Unit::points)
        .otherwise("none");
    table.add("closed", line.closed, "Joins the last corner of a path to its first.");
    table.add("response", line.response,
              "What a particle or body does on meeting it, unless that has its own.");
    table.add("restitution", line.restitution, "The share of the speed towards it that a bounce gives back.")
        .within(0, 1);
    table.add("friction", line.friction, "Coulomb's coefficient: things rest on slopes up to this gradient.")
        .within(0, 100);
    table.add("sides", line.sides, "From which side of the path's direction things meet it.");
    table.add("shadows", line.shadows, "Whether it blocks lights that cast shadows.");
    table.add("stroke", stroke, "Draws it as a line.").otherwise("invisible");
  }

  void fit_to_loop(LoopFit& /*fit*/) override {}  // only keyframes change it
  LayerTraits traits() const override { return {.can_draw = stroke.has_value(), .surface = &line}; }

  void draw(const Moment& moment, Painter& painter) const override {
    if (!stroke) return;
    for (const std::vector<Vec2>& path : line.paths_at(moment.time))
      stroke->draw(path, closure(), moment.time, painter);
  }

  void draw_debug(const Moment& moment, Painter& painter) const override {
    for (std::vector<Vec2>& points : line.paths_at(moment.time)) {
      for (Vec2& point : points) point = moment.pose.point(at_depth(point)).xy();
      mark_line(painter, points, closure(), mark_color(line.response));
      mark_normals(points, moment, painter);
    }
  }

 private:
  Closure closure() const { return line.loops() ? Closure::closed : Closure::open; }

  /// At the middle of each segment, leaving out those that would crowd.
  void mark_normals(std::span<const Vec2> points, const Moment& moment, Painter& painter) const {
    const double size = mark_size(moment);
    const Sides sides = on_canvas(line.sides, moment.pose);
    double since_mark = 2 * size;
    for (std::size_t i = 0; i + (line.loops() ? 0 : 1) < points.size(); ++i) {
      const Vec2 way = points[(i + 1) % points.size()] - points[i];
      since_mark += length(way);
      if (length(way) == 0 || since_mark < 2 * size) continue;
      since_mark = 0;
      const Vec2 middle = points[i] + way * 0.5;
      const Vec2 normal = left_of(way) * (size / length(way));
      if (sides != Sides::right) mark_arrow(painter, middle, middle + normal, mark_color(line.response));
      if (sides != Sides::left) mark_arrow(painter, middle, middle - normal, mark_color(line.response));
    }
  }
};

}  // namespace

LayerType surface_type() {
  return LayerType::of<SurfaceLayer>(
      "surface", "An invisible line at any slant, which particles and bodies meet and which casts shadows.");
}

}  // namespace fxreel
