#include <fmt/format.h>

#include "base/limits.hpp"
#include "import/engines/keyframes.hpp"
#include "import/formats/fields.hpp"
#include "import/godot/nodes/drawings.hpp"
#include "import/godot/nodes/materials.hpp"
#include "import/godot/nodes/polygon_image.hpp"
#include "import/godot/resources/curves.hpp"

namespace fxreel::godot {
namespace {

enum LineCap { no_cap, box_cap, round_cap };
enum LineTexture { untextured, tiled_texture, stretched_texture };

Value written_corners(const std::vector<Vec2>& points, Vec2 offset = {}) {
  Value::List corners;
  for (const Vec2 point : points) corners.push_back(written_place(point + offset));
  return corners;
}

std::string path_data(const std::vector<Vec2>& points, bool is_closed) {
  std::string data;
  for (const Vec2 point : points) {
    const Value place = written_place(point);
    data += fmt::format("{}{} {}", data.empty() ? "M" : " L", *place.list()->front().number(),
                        *place.list()->back().number());
  }
  return is_closed ? data + " Z" : data;
}

/// How far along a line each of its points is, from 0 to 1.
std::vector<double> shares_along(std::vector<Vec2> points, bool is_closed) {
  if (is_closed) points.push_back(points.front());
  std::vector<double> shares{0};
  for (std::size_t i = 1; i < points.size(); ++i)
    shares.push_back(shares.back() + length(points[i] - points[i - 1]));
  const double whole = std::max(shares.back(), 1e-9);
  for (double& share : shares) share /= whole;
  return shares;
}

/// The engine reads a curve only at the line's points, and runs straight between them. Where that would leave
/// nothing to see, the points only wait for a script's, and the whole curve is taken.
template <class T, class Shows>
std::function<T(double)> at_points(std::function<T(double)> curve, const std::vector<double>& shares,
                                   const Shows& shows) {
  if (!curve || std::ranges::none_of(shares, [&](double share) { return shows(curve(share)); })) return curve;
  return [curve = std::move(curve), &shares](double along) {
    const auto to = std::upper_bound(shares.begin() + 1, shares.end() - 1, along);
    const double from = *std::prev(to);
    return mix(curve(from), curve(*to), *to > from ? (along - from) / (*to - from) : 0);
  };
}

void add_line_curves(const Drawing& drawing, const std::vector<double>& shares, Value& stroke) {
  const Object& state = drawing.state;
  const Color& modulate = drawing.look.modulate;
  Value curves = Value::Object{};
  if (const auto width = at_points(curve_of(state.resource("width_curve")), shares,
                                   [](double share) { return share > 0.01; }))
    curves.set("width", written_curve([&](double along) { return std::clamp(width(along), 0.0, 10'000.0); }));
  if (const auto ramp = at_points(gradient_of(state.resource("gradient")), shares,
                                  [](Color color) { return color.a > 0.01; })) {
    // What passes white goes into the ramp, where it can still brighten.
    const double excess = std::max({modulate.r, modulate.g, modulate.b, 1.0});
    const Color gain{excess, excess, excess, 1};
    curves.set(
        "color", written_ramp([&](double along) {
          const Color color = ramp(along) * gain;
          return Color{std::min(color.r, 1.0), std::min(color.g, 1.0), std::min(color.b, 1.0), color.a};
        }));
    stroke.set("color", written(modulate * Color{1 / excess, 1 / excess, 1 / excess, 1}));
  } else {
    const Color usual = state.generation == Generation::three ? Color{0.4, 0.5, 1, 1} : Color::white();
    stroke.set("color", written(state.color("default_color", usual) * modulate));
  }
  if (!curves.object()->empty()) stroke.set("over_length", std::move(curves));
}

}  // namespace

Value line_layer(const Drawing& drawing) {
  const Object& state = drawing.state;
  std::vector<Vec2> points = state.points("points");
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.size() < 2) return {};
  const double width = std::clamp(state.number("width", 10), 0.0, limits::coordinate);
  const bool is_closed = state.flag("closed") && points.size() > 2;
  const int first_cap = is_closed ? no_cap : state.integer("begin_cap_mode");
  const int last_cap = is_closed ? no_cap : state.integer("end_cap_mode");
  const auto lengthen = [&](Vec2& end, Vec2 next) {
    end = end + (end - next) * (width / 2 / std::max(length(end - next), 1e-9));
  };
  if (first_cap == box_cap) lengthen(points.front(), points[1]);
  if (last_cap == box_cap) lengthen(points.back(), points[points.size() - 2]);

  Value stroke = Value::Object{{"width", without_noise(width)},
                               {"cap", first_cap == round_cap || last_cap == round_cap ? "round" : "flat"},
                               {"join", state.integer("joint_mode") == 0 ? "miter" : "round"}};
  add_line_curves(drawing, shares_along(points, is_closed), stroke);
  const int mode = state.integer("texture_mode");
  const auto texture =
      mode != untextured ? texture_of(state.resource("texture"), drawing.stage.context) : std::nullopt;
  if (texture && !texture->is_stand_in) {
    stroke.set("texture", texture->name);
    const double tile = state.number("width", 10) * texture->size.x / texture->size.y;
    if (mode == tiled_texture) stroke.set("tile", without_noise(std::clamp(tile, 0.01, limits::coordinate)));
  }
  const Value subject = stroke.find("texture") != nullptr ? Value() : Value("#ffffff");
  if (auto shader = shader_of(drawing.look.material, subject, drawing.stage.context))
    stroke.set("shader", std::move(*shader));
  Value layer =
      Value::Object{{"type", "path"}, {"d", path_data(points, is_closed)}, {"stroke", std::move(stroke)}};
  add_blend(drawing.look.material, layer);
  return layer;
}

Value polygon_layer(const Drawing& drawing) {
  const Object& state = drawing.state;
  std::vector<Vec2> points = state.points("polygon");
  const auto inner = static_cast<std::size_t>(std::max(state.integer("internal_vertex_count"), 0));
  if (points.size() < inner + 3) return {};
  points.resize(points.size() - inner);
  if (state.flag(state.key_for("invert_enable", "invert_enabled"))) {
    drawing.stage.context.warn(state.where, "inverted polygons are not drawn");
    return {};
  }
  const Object::Shared& material = drawing.look.material;
  const bool has_colors = state.colors("vertex_colors").size() == points.size() + inner;
  if (state.resource("texture") || has_colors || has_shader(material))
    return layer_of_quad(quad_of_polygon(points, has_colors, drawing), drawing);
  Value layer = Value::Object{{"type", "polygon"},
                              {"path", written_corners(points, state.vec2("offset"))},
                              {"color", written(state.color("color") * drawing.look.modulate)}};
  add_blend(material, layer);
  return layer;
}

Value occluder_layer(const Drawing& drawing) {
  const Object::Shared shape = drawing.state.resource("occluder");
  const std::vector<Vec2> points = shape ? shape->points("polygon") : std::vector<Vec2>();
  if (points.size() < 2) return {};
  return Value::Object{{"type", "surface"},
                       {"path", written_corners(points)},
                       {"closed", shape->flag("closed", true) && points.size() > 2}};
}

}  // namespace fxreel::godot
