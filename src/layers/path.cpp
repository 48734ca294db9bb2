#include <numeric>

#include "base/failure.hpp"
#include "base/maths.hpp"
#include "materials/strip_painter.hpp"
#include "paths/measured_path.hpp"
#include "world/layer.hpp"

namespace fxreel {
namespace {

enum class FillRule { nonzero, evenodd };
constexpr std::string_view names_of(FillRule) { return "nonzero evenodd"; }

struct PathStroke {
  StripLook look;
  StripCap cap = StripCap::flat;
  StripJoin join = StripJoin::round;
  std::vector<double> dash;
  Animated<double> dash_offset = 0;

  void describe(Table& table) {
    look.describe(table, "1");
    table.add("cap", cap, "The shape of its ends, and of each dash's.");
    table.add("join", join, "The shape of its corners.");
    table.add("dash", dash, "The lengths of dashes and gaps in turn.")
        .length()
        .items({1, limits::dashes})
        .otherwise("none");
    table.add("dash_offset", dash_offset, "Moves the dashes forwards along it.").unit(Unit::points);
  }
};

struct PathLayer final : Layer {
  std::string d;
  bool flip_y = false;
  std::optional<Animated<Color>> color;
  FillRule fill_rule = FillRule::nonzero;
  std::optional<PathStroke> stroke;
  Animated<Vec2> trim = Vec2{0, 1};
  Animated<double> trim_offset = 0;

  void describe(Table& table) override {
    table.add("d", d, "SVG path data, in points with y up, around `position` unless it has an anchor.")
        .required();
    table.add("flip_y", flip_y, "For data from an SVG file, whose y is down.");
    table.add("color", color, "The fill.").otherwise("white, or none with a `stroke`");
    table.add("fill_rule", fill_rule, "Which parts of a path that overlaps itself are inside, as in SVG.");
    table.add("stroke", stroke, "A strip along it.").otherwise("none");
    table.add("trim", trim, "The stroke runs from the first share of its length to the second.").within(0, 1);
    table.add("trim_offset", trim_offset,
              "Moves both along it. What passes the end comes back at the start.");
  }

  void check(Findings& findings) const override {
    if (!stroke && trim.values() != std::vector{Vec2{0, 1}})
      findings.warning("trim", R"(this does nothing without a "stroke")");
  }

  void prepare(const Value& written, Reader& reader) override {
    try {
      std::vector<Contour> contours = parse_path_data(d);
      for (Contour& contour : contours) {
        for (Vec2& point : contour.points) point.y = flip_y ? -point.y : point.y;
      }
      path_ = std::make_shared<const MeasuredPath>(std::move(contours));
    } catch (const Failure& failure) {
      Findings(reader, written).error("d", failure.what());
    }
  }

  void fit_to_loop(LoopFit& fit) override {
    if (stroke) stroke->look.fit_to_loop(fit);
  }

  Footprint footprint(Seconds /*time*/, Vec2 /*frame_size*/) const override { return {path_->bounds()}; }

  Waypoint waypoint(const Moment& moment, double share) const override {
    const MeasuredPath::Place place =
        path_->at((path_->is_loop() ? maths::wrap(share, 1) : share) * path_->length());
    return {moment.pose.point(at_depth(place.point + anchor_shift(moment))),
            moment.pose.direction(at_depth(place.heading))};
  }

  void draw(const Moment& moment, Painter& painter) const override {
    if (color || !stroke) {
      std::vector<std::vector<Vec2>> contours;
      for (const Contour& contour : path_->contours()) contours.push_back(contour.points);
      painter.region(contours, {.color = color ? color->at(moment.time) : Color::white(),
                                .offset = anchor_shift(moment),
                                .even_odd = fill_rule == FillRule::evenodd});
    }
    if (!stroke) return;
    draw_stroke(moment, painter);
    painter.merge();
  }

  Value::Object inspect(const Moment& /*moment*/) const override { return {{"length", path_->length()}}; }

 private:
  Vec2 anchor_shift(const Moment& moment) const { return moment.box.min - path_->bounds().min; }

  void draw_stroke(const Moment& moment, Painter& painter) const {
    const Vec2 shares = trim.at(moment.time);
    const double from =
        (std::min(shares.x, shares.y) + maths::wrap(trim_offset.at(moment.time), 1)) * path_->length();
    const double to = from + std::abs(shares.y - shares.x) * path_->length();
    const double scale = moment.pose.mean_scale();
    StripPainter strips(stroke->look, moment, 1, painter);
    std::vector<Vec3> points;
    const auto add = [&](std::span<const Vec2> part, double start, bool is_loop, double opacity) {
      points.clear();
      for (const Vec2 point : part)
        points.push_back(moment.pose.point(at_depth(point + anchor_shift(moment))));
      // An uneven scale changes each part's length in its own way.
      const double own = std::inner_product(part.begin() + 1, part.end(), part.begin(), 0.0, std::plus(),
                                            [](Vec2 a, Vec2 b) { return length(a - b); });
      const double stretch = own > 0 ? length_along(points) / own : scale;
      const Closure closure = is_loop && stroke->look.has_equal_ends() ? Closure::closed : Closure::open;
      strips.line(points, {scale,
                           Color::white().faded(opacity),
                           {closure, stroke->cap, stroke->join},
                           (start - from) * stretch,
                           (to - from) * stretch});
    };
    visit_dashes(
        from, to, moment.time, painter.pixels_per_point(), [&](double first, double last, double opacity) {
          path_->visit_between(first, last, [&](std::span<const Vec2> part, double start, bool is_loop) {
            add(part, start, is_loop, opacity);
          });
        });
    std::move(strips).finish();
  }

  /// Dashes that are too fine to see, or to count, become one fainter line.
  void visit_dashes(double from, double to, Seconds time, double pixels_per_point,
                    const std::function<void(double, double, double opacity)>& visit) const {
    constexpr double most_dashes = 100'000;
    std::vector<double> pattern = stroke->dash;
    if (pattern.size() % 2 == 1) pattern.insert(pattern.end(), stroke->dash.begin(), stroke->dash.end());
    const double period = std::accumulate(pattern.begin(), pattern.end(), 0.0);
    if (period == 0) return visit(from, to, 1);
    if (period * pixels_per_point < 0.5 ||
        ((to - from) / period + static_cast<double>(path_->contours().size())) *
                static_cast<double>(pattern.size()) >
            most_dashes) {
      double inked = 0;
      for (std::size_t i = 0; i < pattern.size(); i += 2) inked += pattern[i];
      return visit(from, to, inked / period);
    }
    const double dot = stroke->cap == StripCap::round ? 0.01 / pixels_per_point : 0;  // a dash of no length
    const double inset = path_->length() * 1e-12;  // keeps a dash off the contours before and after its own
    // As in SVG, the pattern starts afresh on each contour. A trim may run into a second lap.
    for (const double lap : {0.0, path_->length()}) {
      for (std::size_t contour = 0; contour < path_->contours().size(); ++contour) {
        const auto [start, end] = path_->span_of(contour);
        const double first = std::max(from, lap + start + inset);
        const double last = std::min(to, lap + end - inset);
        double at = first - maths::wrap(first - lap - start - stroke->dash_offset.at(time), period);
        for (std::size_t i = 0; first < last && at < last && i < 2 * static_cast<std::size_t>(most_dashes);
             ++i) {
          const double span = pattern[i % pattern.size()];
          if (i % 2 == 0) visit(std::max(at, first), std::min(at + std::max(span, dot), last), 1);
          at += span;
        }
      }
    }
  }

  std::shared_ptr<const MeasuredPath> path_ = std::make_shared<const MeasuredPath>(std::vector<Contour>());
};

}  // namespace

LayerType path_type() {
  return LayerType::of<PathLayer>("path",
                                  "Any shape of lines and curves, whose stroke can draw itself on. Layers "
                                  "and nozzles can travel along it.");
}

}  // namespace fxreel
