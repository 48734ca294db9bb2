#include "import/godot/nodes/polygon_image.hpp"

#include <array>
#include <numeric>

#include "base/maths.hpp"
#include "import/formats/fields.hpp"
#include "import/godot/resources/pixels.hpp"

namespace fxreel::godot {
namespace {

constexpr double longest_polygon_side = 1'024;  // pixels
constexpr std::size_t most_painted_corners = 512;

using CornerTriple = std::array<std::size_t, 3>;

/// The share that each corner has in a point. None is negative for a point inside.
std::array<double, 3> shares_in(const CornerTriple& triangle, const std::vector<Vec2>& corners, Vec2 point) {
  const Vec2 a = corners[triangle[0]] - point;
  const Vec2 b = corners[triangle[1]] - point;
  const Vec2 c = corners[triangle[2]] - point;
  const double area = cross(b - a, c - a);
  if (area == 0) return {-1, -1, -1};
  return {cross(b, c) / area, cross(c, a) / area, cross(a, b) / area};
}

/// By cutting off ears. An outline that crosses itself is left partly unfilled.
std::vector<CornerTriple> triangles_of(const std::vector<Vec2>& corners) {
  double area = 0;
  for (std::size_t i = 0; i < corners.size(); ++i)
    area += cross(corners[i], corners[(i + 1) % corners.size()]);
  std::vector<std::size_t> left(corners.size());
  std::iota(left.begin(), left.end(), 0);
  std::vector<CornerTriple> triangles;
  for (std::size_t i = 0, tried = 0; left.size() > 2 && tried < left.size(); i = (i + 1) % left.size()) {
    const CornerTriple ear{left[(i + left.size() - 1) % left.size()], left[i], left[(i + 1) % left.size()]};
    const auto is_inside = [&](std::size_t other) {
      return std::ranges::count(ear, other) == 0 &&
             std::ranges::min(shares_in(ear, corners, corners[other])) >= 0;
    };
    ++tried;
    if (cross(corners[ear[1]] - corners[ear[0]], corners[ear[2]] - corners[ear[1]]) * area < 0 ||
        std::ranges::any_of(left, is_inside))
      continue;
    triangles.push_back(ear);
    left.erase(left.begin() + static_cast<std::ptrdiff_t>(i));
    tried = 0;
  }
  return triangles;
}

/// In the texture's pixels.
std::vector<Vec2> texture_places(const Object& state, const std::vector<Vec2>& corners) {
  std::vector<Vec2> places = state.points("uv");
  if (places.size() < corners.size()) places = corners;
  const Vec2 heading = maths::heading(maths::degrees(state.number("texture_rotation")));
  for (Vec2& place : places)
    place = (heading * place.x + left_of(heading) * place.y + state.vec2("texture_offset")) *
            state.vec2("texture_scale", {1, 1});
  return places;
}

Image image_of_polygon(const std::vector<Vec2>& corners, const Rect& box, bool has_colors,
                       const Drawing& drawing) {
  const Object& state = drawing.state;
  const Object::Shared texture = state.resource("texture");
  const Bitmap bitmap = texture ? bitmap_of(*texture, drawing.stage.context) : Bitmap{.is_stand_in = true};
  const bool repeats = texture && drawing.repeats(*texture);
  const std::vector<Vec2> places = texture_places(state, corners);
  const std::vector<Color> colors = state.colors("vertex_colors");
  const double density = std::min(1.0, longest_polygon_side / std::max(box.size().x, box.size().y));
  Image image(checked_size(box.size() * density, state.where));
  const Vec2 pixel = box.size() * reciprocal(image.size().as_vector());
  for (const CornerTriple& triangle : triangles_of(corners)) {
    Rect bounds = Rect::nothing();
    for (const std::size_t i : triangle) bounds.include((corners[i] - box.min) * reciprocal(pixel));
    const PixelRect part = PixelRect::all_of(image.size()).part_under(bounds);
    for (int y = part.y; y < part.y + part.height; ++y) {
      for (int x = part.x; x < part.x + part.width; ++x) {
        const auto shares = shares_in(triangle, corners, box.min + Vec2{x + 0.5, y + 0.5} * pixel);
        if (std::ranges::min(shares) < -1e-9) continue;
        const auto mixed = [&](const auto& values) {
          return values[triangle[0]] * shares[0] + values[triangle[1]] * shares[1] +
                 values[triangle[2]] * shares[2];
        };
        Color color = has_colors ? mixed(colors) : Color::white();
        if (!bitmap.is_stand_in) color = color * bitmap.at(mixed(places) * reciprocal(bitmap.size), repeats);
        image.at(x, y) = pixel_from(color);
      }
    }
  }
  return image;
}

}  // namespace

Quad quad_of_polygon(const std::vector<Vec2>& corners, bool has_colors, const Drawing& drawing) {
  const Object& saved = *drawing.node.object;
  if (corners.size() > most_painted_corners) {
    drawing.stage.context.warn(saved.where, "a textured polygon of over 512 corners is not drawn");
    return {};
  }
  // It is painted once, as it first is.
  Quad quad = saved.remembered("polygon", [&] {
    Quad painted{.box = Rect::nothing()};
    for (const Vec2 corner : corners) painted.box.include(corner);
    if (!painted.box.empty())
      painted.image =
          located(address_of(image_of_polygon(corners, painted.box, has_colors, drawing)), saved.where);
    return painted;
  });
  quad.box = quad.box.moved(drawing.state.vec2("offset"));
  quad.color = has_colors ? Color::white() : drawing.state.color("color");
  quad.is_nearest = drawing.is_nearest(drawing.state.resource("texture"));
  return quad;
}

}  // namespace fxreel::godot
