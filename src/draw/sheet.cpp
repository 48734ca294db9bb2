#include "draw/sheet.hpp"

namespace fxreel {
namespace {

constexpr Rect unit_square{{0, 0}, {1, 1}};

bool is_whole(double number) { return std::abs(number - std::round(number)) < 1e-4; }
bool is_whole(Vec2 v) { return is_whole(v.x) && is_whole(v.y); }

/// A sheet as the screen sees it.
class Outline {
 public:
  Outline(const Rect& box, const Transform& pose, const Projection& projection)
      : origin_(projection.project(pose.point(at_depth(box.min)))),
        across_(from_origin(projection.project(pose.point({box.max.x, box.min.y, 0})))),
        up_(from_origin(projection.project(pose.point({box.min.x, box.max.y, 0})))) {}

  Projected at(Vec2 fraction) const {
    return {origin_.scaled + across_.scaled * fraction.x + up_.scaled * fraction.y,
            origin_.w + across_.w * fraction.x + up_.w * fraction.y};
  }

  /// The most that one pixel covers of each side, which it does at a corner.
  Vec2 fraction_per_pixel() const {
    Vec2 most;
    for (const Vec2 corner : unit_square.corners()) {
      const Projected point = at(corner);
      if (point.w < nearest_w) continue;
      const Vec2 across = (across_.scaled - point.pixel() * across_.w) * (1 / point.w);
      const Vec2 up = (up_.scaled - point.pixel() * up_.w) * (1 / point.w);
      const double area = std::max(std::abs(cross(across, up)), 1e-12);
      most = {std::max(most.x, length(up) / area), std::max(most.y, length(across) / area)};
    }
    return most;
  }

  bool has_area() const {
    const auto full = [](const Projected& p) { return Vec3{p.scaled.x, p.scaled.y, p.w}; };
    return std::abs(dot(full(origin_), cross(full(across_), full(up_)))) > 1e-6;
  }

  bool lies_on_pixel_borders() const {
    if (across_.w != 0 || up_.w != 0 || origin_.w < nearest_w) return false;
    const Vec2 diagonal = at({1, 1}).pixel() - origin_.pixel();
    const Vec2 side = at({1, 0}).pixel() - origin_.pixel();
    const bool upright = std::abs(side.y) + std::abs(diagonal.x - side.x) < 1e-4;
    const bool on_its_side = std::abs(side.x) + std::abs(diagonal.y - side.y) < 1e-4;
    return (upright || on_its_side) && is_whole(origin_.pixel()) && is_whole(diagonal);
  }

 private:
  Projected from_origin(const Projected& point) const {
    return {point.scaled - origin_.scaled, point.w - origin_.w};
  }

  Projected origin_;
  Projected across_;
  Projected up_;
};

Sampling cheapest_sampling(const Texture& texture, const Rect& uv, Vec2 fraction_per_pixel, bool on_borders) {
  const Vec2 size = texture.image.size().as_vector();
  const Vec2 signed_texels = uv.size() * size * fraction_per_pixel;
  const Vec2 texels{std::abs(signed_texels.x), std::abs(signed_texels.y)};  // under one pixel
  if (on_borders && is_whole(uv.min * size) && length(texels - Vec2{1, 1}) < 1e-7) return Sampling::nearest;
  constexpr double first_mipmap = 1.3;  // with the shaders' bias, no mipmap is read below this
  return std::max(texels.x, texels.y) < first_mipmap ? Sampling::linear : Sampling::mipmap;
}

}  // namespace

std::optional<Node> place_sheet(Sheet sheet, const Transform& pose, const Projection& projection) {
  const Outline outline(sheet.box, pose, projection);
  if (!outline.has_area()) return std::nullopt;
  const bool on_borders = outline.lies_on_pixel_borders();
  const Vec2 pixel = outline.fraction_per_pixel();
  for (Input& input : sheet.paint.inputs) {
    if (input.sampling != Sampling::mipmap) continue;
    input.sampling = cheapest_sampling(*std::get<std::shared_ptr<const Texture>>(input.source), sheet.uv,
                                       pixel, on_borders);
  }
  Rect reach = unit_square;
  if (!on_borders) {
    constexpr double widest_margin = 1000;  // sides; a sheet that needs more is too thin to show
    reach = reach.grown({std::min(pixel.x, widest_margin), std::min(pixel.y, widest_margin)});
    sheet.paint.defines.emplace_back("SMOOTH_EDGES");
  }
  std::array<Vertex, 4> quad;
  std::ranges::transform(reach.corners(), quad.begin(), [&](Vec2 fraction) {
    const Projected point = outline.at(fraction);
    const Vec2 uv = sheet.uv.at(fraction);
    const Float4 position = float4(point.scaled.x, point.scaled.y, point.w);
    const Float4 places = float4(uv.x, uv.y, fraction.x, fraction.y);
    return Vertex{position[0], position[1], position[2], places[0],
                  places[1],   places[2],   places[3],   sheet.tint.premultiplied()};
  });
  auto triangles = std::make_shared<Triangles>();
  triangles->add_quad(quad);
  return Node(Primitives{std::move(triangles), std::move(sheet.paint)});
}

}  // namespace fxreel
