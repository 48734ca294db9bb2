#include "import/godot/resources/curves.hpp"

#include <array>

#include "base/maths.hpp"
#include "import/formats/fields.hpp"

namespace fxreel::godot {
namespace {

struct CurvePoint {
  Vec2 place;
  double slope_before = 0;
  double slope_after = 0;
};

/// The x of each point counts as it is saved: particles and textures read 0 to 1, whatever the curve's
/// domain.
std::vector<CurvePoint> points_of_curve(const Object& curve) {
  constexpr std::size_t stride = 6;  // x, y, two slopes, and two modes that only the editor uses
  const std::vector<double> data = curve.numbers("_data");
  if (data.size() % stride != 0)
    refuse_at(curve.place_of("_data"),
              "_data: expected a position, two tangents and two modes for each point");
  std::vector<CurvePoint> points;
  for (std::size_t i = 0; i < data.size(); i += stride)
    points.push_back({{data[i], data[i + 1]}, data[i + 2], data[i + 3]});
  std::ranges::stable_sort(points, {}, [](const CurvePoint& point) { return point.place.x; });
  return points;
}

double height_at(const std::vector<CurvePoint>& points, double x) {
  if (points.empty()) return 0;
  const auto to =
      std::ranges::upper_bound(points, x, {}, [](const CurvePoint& point) { return point.place.x; });
  if (to == points.begin()) return to->place.y;
  const CurvePoint& from = *std::prev(to);
  if (to == points.end()) return from.place.y;
  const double width = to->place.x - from.place.x;
  return bezier_between(from.place.y, from.place.y + from.slope_after * width / 3,
                        to->place.y - to->slope_before * width / 3, to->place.y, (x - from.place.x) / width);
}

enum class MixingSpace { srgb, linear, oklab };

template <class Change>
Color with_channels(Color color, const Change& change) {
  return {change(color.r), change(color.g), change(color.b), color.a};
}

Color transformed(Color color, const std::array<Vec3, 3>& rows) {
  const Vec3 channels{color.r, color.g, color.b};
  return {dot(rows[0], channels), dot(rows[1], channels), dot(rows[2], channels), color.a};
}

/// Oklab is a linear map of these cube roots, so mixing in either gives the same.
Color into_space(Color color, MixingSpace space) {
  if (space == MixingSpace::srgb) return color;
  const Color light = with_channels(
      color, [](double c) { return c < 0.04045 ? c / 12.92 : maths::pow((c + 0.055) / 1.055, 2.4); });
  if (space == MixingSpace::linear) return light;
  const Color cones = transformed(light, {{{0.4122214708, 0.5363325363, 0.0514459929},
                                           {0.2119034982, 0.6806995451, 0.1073969566},
                                           {0.0883024619, 0.2817188376, 0.6299787005}}});
  return with_channels(cones, [](double c) { return maths::pow(std::max(c, 0.0), 1.0 / 3); });
}

Color out_of_space(Color color, MixingSpace space) {
  if (space == MixingSpace::srgb) return color;
  if (space == MixingSpace::oklab)
    color = transformed(with_channels(color, [](double c) { return c * c * c; }),
                        {{{4.0767416621, -3.3077115913, 0.2309699292},
                          {-1.2684380046, 2.6097574011, -0.3413193965},
                          {-0.0041960863, -0.7034186147, 1.7076147010}}});
  return with_channels(
      color, [](double c) { return c < 0.0031308 ? c * 12.92 : 1.055 * maths::pow(c, 1 / 2.4) - 0.055; });
}

class ColorStops {
 public:
  explicit ColorStops(const Object& gradient)
      : mode_(static_cast<Mode>(std::clamp(gradient.integer("interpolation_mode"), 0, 2))),
        space_(static_cast<MixingSpace>(std::clamp(gradient.integer("interpolation_color_space"), 0, 2))) {
    std::vector<double> offsets =
        gradient.has("offsets") ? gradient.numbers("offsets") : std::vector{0.0, 1.0};
    std::vector<Color> colors = gradient.colors("colors");
    if (!gradient.has("colors")) {
      colors = {Color{}, Color::white()};
      colors.resize(offsets.size());
    }
    offsets.resize(colors.size());
    for (std::size_t i = 0; i < colors.size(); ++i)
      stops_.push_back({offsets[i], into_space(colors[i], space_)});
    std::ranges::stable_sort(stops_, {}, &Stop::offset);
  }

  Color operator()(double offset) const {
    return stops_.empty() ? Color{} : out_of_space(mixed(offset), space_);
  }

 private:
  enum class Mode { linear, constant, cubic };
  struct Stop {
    double offset = 0;
    Color color;
  };

  Color mixed(double offset) const {
    const auto to = std::ranges::upper_bound(stops_, offset, {}, &Stop::offset);
    if (to == stops_.begin()) return to->color;
    const auto from = std::prev(to);
    if (to == stops_.end() || mode_ == Mode::constant) return from->color;
    const double share = (offset - from->offset) / (to->offset - from->offset);
    if (mode_ == Mode::linear) return mix(from->color, to->color, share);
    return cubic_between((from == stops_.begin() ? from : std::prev(from))->color, from->color, to->color,
                         (std::next(to) == stops_.end() ? to : std::next(to))->color, share);
  }

  Mode mode_;
  MixingSpace space_;
  std::vector<Stop> stops_;
};

/// The gradient of a texture, which has eight bits a channel unless it asks for more.
std::function<Color(double)> stops_in_texture(const Object& texture) {
  const Object::Shared gradient = texture.resource("gradient");
  if (!gradient) return {};
  if (texture.flag("use_hdr")) return ColorStops(*gradient);
  return [stops = ColorStops(*gradient)](double offset) {
    const auto limited = [](double level) { return std::clamp(level, 0.0, 1.0); };
    const Color color = stops(offset);
    return Color{limited(color.r), limited(color.g), limited(color.b), limited(color.a)};
  };
}

enum class FillShape { linear, radial, square, conic };

double offset_in_fill(FillShape shape, Vec2 place, Vec2 reach) {
  if (reach == Vec2{}) return 0;
  const auto longer = [](Vec2 v) { return std::max(std::abs(v.x), std::abs(v.y)); };
  switch (shape) {
    case FillShape::linear: return dot(place, reach) / dot(reach, reach);
    case FillShape::radial: return length(place) / length(reach);
    case FillShape::square: return longer(place) / longer(reach);
    case FillShape::conic: return maths::wrap(maths::angle_of(place) - maths::angle_of(reach), 360) / 360;
  }
  return 0;
}

}  // namespace

std::function<double(double)> curve_of(const Object::Shared& resource, int axis) {
  Object::Shared curve = resource;
  if (curve && curve->type == "CurveXYZTexture") {
    curve = curve->resource(axis == 0 ? "curve_x" : axis == 1 ? "curve_y" : "curve_z");
  } else if (curve && curve->type == "CurveTexture") {
    curve = curve->resource("curve");
  }
  if (!curve || curve->type != "Curve") return {};
  return [points = points_of_curve(*curve)](double x) { return height_at(points, x); };
}

std::function<Color(double)> gradient_of(const Object::Shared& resource) {
  if (!resource) return {};
  if (resource->type == "Gradient") return ColorStops(*resource);
  if (resource->type != "GradientTexture2D") return stops_in_texture(*resource);
  std::function<Color(Vec2)> fill = fill_of(*resource);
  if (!fill) return {};
  return [fill = std::move(fill)](double x) { return fill({x, 0}); };  // particles read the top row
}

std::function<Color(Vec2)> fill_of(const Object& texture) {
  std::function<Color(double)> stops = stops_in_texture(texture);
  if (!stops) return {};
  const auto shape = static_cast<FillShape>(std::clamp(texture.integer("fill"), 0, 3));
  const Vec2 from = texture.vec2("fill_from");
  const Vec2 reach = texture.vec2("fill_to", {1, 0}) - from;
  return [stops = std::move(stops), shape, from, reach, repeat = texture.integer("repeat")](Vec2 place) {
    const double offset = offset_in_fill(shape, place - from, reach);
    if (repeat == 1) return stops(maths::wrap(offset, 1));
    if (repeat == 2) return stops(1 - std::abs(maths::wrap(offset, 2) - 1));
    return stops(std::clamp(offset, 0.0, 1.0));
  };
}

BakedPath::Spot BakedPath::at(double distance) const {
  const auto after = std::upper_bound(distances.begin() + 1, distances.end() - 1, distance);
  const auto i = static_cast<std::size_t>(after - distances.begin());
  const double step = distances[i] - distances[i - 1];
  return {mix(points[i - 1], points[i], std::clamp((distance - distances[i - 1]) / step, 0.0, 1.0)),
          (points[i] - points[i - 1]) * (1 / step)};
}

std::shared_ptr<const BakedPath> path_of(const Object& curve) {
  return curve.remembered("path", [&] {
    constexpr int pieces = 64;
    const Object::Shared data = curve.resource("_data");
    // Each point is its two handles and then its position.
    const std::vector<Vec2> saved = data ? data->points("points") : std::vector<Vec2>();
    BakedPath path;
    for (std::size_t i = 2; i + 3 < saved.size(); i += 3) {
      for (int piece = 0; piece <= pieces; ++piece) {
        const Vec2 point = bezier_between(saved[i], saved[i] + saved[i - 1], saved[i + 3] + saved[i + 1],
                                          saved[i + 3], static_cast<double>(piece) / pieces);
        const double distance = path.points.empty() ? 0 : path.length() + length(point - path.points.back());
        if (!path.points.empty() && distance <= path.length() + 1e-9) continue;
        path.points.push_back(point);
        path.distances.push_back(distance);
      }
    }
    return std::make_shared<const BakedPath>(std::move(path));
  });
}

}  // namespace fxreel::godot
