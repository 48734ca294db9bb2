#include "draw/painted_rect.hpp"

namespace fxreel {

Vec2 texels_across(const PaintedRect& rect, const Input& input) {
  const Vec2 size = std::get<std::shared_ptr<const Texture>>(input.source)->image.size().as_vector();
  const Vec2 texels = rect.uv.size() * size;
  return {std::abs(texels.x), std::abs(texels.y)};
}

Sampling cheapest_sampling(const PaintedRect& rect, const Input& input, const RectView& view) {
  const auto* image = std::get_if<shader::Image>(&rect.paint.shader);
  if (input.sampling != Sampling::mipmap || (image != nullptr && image->flow)) return input.sampling;
  const Vec2 size = std::get<std::shared_ptr<const Texture>>(input.source)->image.size().as_vector();
  const Vec2 texels = texels_across(rect, input) * view.fraction_per_pixel();  // under one pixel
  if (view.lies_on_pixel_borders() && is_whole(rect.uv.min * size) && length(texels - Vec2{1, 1}) < 1e-7)
    return Sampling::nearest;
  constexpr double first_mipmap = 1.3;  // with the shaders' bias, no mipmap is read below this
  return std::max(texels.x, texels.y) < first_mipmap ? Sampling::linear : Sampling::mipmap;
}

Vertex vertex_at(const Projected& point, Vec2 uv, Vec2 edge_fraction, Premultiplied color) {
  const Float4 position = float4(point.scaled.x, point.scaled.y, point.w);
  const Float4 places = float4(uv.x, uv.y, edge_fraction.x, edge_fraction.y);
  return {position[0], position[1], position[2], places[0], places[1], places[2], places[3], color};
}

std::optional<Node> place_rect(PaintedRect rect, const Transform& pose, const Projection& projection) {
  const RectView view(rect.box, pose, projection);
  if (!view.has_area()) return std::nullopt;
  for (Input& input : rect.paint.inputs) input.sampling = cheapest_sampling(rect, input, view);
  Rect reach = unit_square;
  if (!view.lies_on_pixel_borders()) {
    const Vec2 pixel = view.fraction_per_pixel();
    reach = reach.grown({std::min(pixel.x, widest_margin), std::min(pixel.y, widest_margin)});
    rect.paint.smooth_edges = true;
  }
  std::array<Vertex, 4> quad;
  std::ranges::transform(reach.corners(), quad.begin(), [&](Vec2 fraction) {
    return vertex_at(view.at(fraction), rect.uv.at(fraction), fraction, rect.tint.premultiplied());
  });
  auto triangles = std::make_shared<Triangles>();
  triangles->add_quad(quad);
  return Node(Primitives{std::move(triangles), std::move(rect.paint)});
}

}  // namespace fxreel
