#include "draw/warp.hpp"

#include "draw/mesh_triangles.hpp"

namespace fxreel {
namespace {

Mesh deformed(const Warp& warp, const RectView& view, const Rect& reach) {
  Mesh mesh(warp.space.box.size(), warp.layout, reach);
  warp.deform(mesh);
  // Two smooth edges a hair apart would let through far more than the gap does.
  constexpr double narrowest_gap = 0.25;  // pixels
  const Vec2 pixel = view.fraction_per_pixel() * mesh.size();
  mesh.close_gaps(narrowest_gap * std::min(pixel.x, pixel.y));
  return mesh;
}

bool covers(const Rect& outer, const Rect& inner, double margin) {
  return intersection(outer.grown({margin, margin}), inner) == inner;
}

/// The fractions of the picture that the mesh brings into some pixels.
Rect sources_within(const Rect& pixels, const Mesh& mesh, const RectView& view) {
  const Vec2 per_point = reciprocal(mesh.size());
  Rect sources = Rect::nothing();
  for (std::size_t j = 0; j + 1 < mesh.up().lines.size(); ++j) {
    for (std::size_t i = 0; i + 1 < mesh.across().lines.size(); ++i) {
      Rect bounds = Rect::nothing();
      for (const std::size_t corner : {0U, 1U, 2U, 3U}) {
        const Vec3& position = mesh.point(i + corner % 2, j + corner / 2).position;
        const Projected point = view.at(position.xy() * per_point, position.z);
        bounds.include(point.w < nearest_w ? everywhere : Rect{point.pixel(), point.pixel()});
      }
      if (intersection(bounds, pixels).empty()) continue;
      sources.include(mesh.source(i, j));
      sources.include(mesh.source(i + 1, j + 1));
    }
  }
  return sources;
}

/// The output, and as much around it as the mesh brings into view.
Projection projection_for(const Mesh& mesh, const RectView& view, const Projection& output) {
  const Rect shown{{}, output.size().as_vector()};
  if (covers(shown, view.pixels_under(unit_square), 1e-3)) return output;
  const Rect sources = sources_within(shown, mesh, view);
  return sources.empty() ? output : output.widened_over(view.pixels_under(sources));
}

/// One draw for each part that has triangles.
std::vector<Primitives> draws_of(MeshTriangles triangles, Paint still, Paint moved, const Mesh& mesh,
                                 const RectView& view) {
  if (mesh.back) moved.back = {mesh.back->premultiplied(), view.turn() < 0};
  std::vector<Primitives> draws;
  const auto add = [&draws](MeshTriangles::Part& part, Paint paint) {
    if (part.triangles.indices.empty()) return;
    paint.smooth_edges = part.smooth_edges;
    draws.push_back({std::make_shared<const Triangles>(std::move(part.triangles)), std::move(paint)});
  };
  add(triangles.still, std::move(still));
  for (MeshTriangles::Part& part : triangles.moved) add(part, moved);
  return draws;
}

LayerNodes with_own_paint(const PaintedRect& rect, const Mesh& mesh, const RectView& view) {
  MeshTriangles triangles = triangles_of(mesh, rect, view, everywhere);
  Paint still = rect.paint;
  Paint moved = rect.paint;
  for (Input& input : still.inputs) input.sampling = cheapest_sampling(rect, input, view);
  // Mipmaps double the cost of every pixel, so a few squeezed cells go without.
  const bool is_squeezed = triangles.squeezed_share > 0.25;
  for (Input& input : moved.inputs) {
    if (input.sampling == Sampling::mipmap && !is_squeezed &&
        cheapest_sampling(rect, input, view) != Sampling::mipmap)
      input.sampling = Sampling::linear;
  }
  LayerNodes look{.disjoint = !triangles.may_overlap};
  for (Primitives& draw : draws_of(std::move(triangles), std::move(still), std::move(moved), mesh, view))
    look.nodes.emplace_back(std::move(draw));
  return look;
}

/// Reads the off-screen picture at the place where a fraction of the mesh lies at rest.
Paint offscreen_paint(const RectView& view, PixelSize size, Border border, Sampling sampling) {
  const Projected origin = view.at({0, 0});
  const auto axis = [size](const Projected& side) {
    return Vec3{side.scaled.x / size.width, side.scaled.y / size.height, side.w};
  };
  shader::Warp warp{{axis(view.at({1, 0}) - origin), axis(view.at({0, 1}) - origin), axis(origin)}};
  if (border != Border::transparent) {
    // The picture's own smooth edge must not be smeared over the border.
    const Vec2 inset = view.fraction_per_pixel() * (view.lies_on_pixel_borders() ? 0.5 : 1.5);
    warp.inset = {std::min(inset.x, 0.5), std::min(inset.y, 0.5)};
  }
  return {warp, {{OffscreenIndex{0}, sampling}}};
}

LayerNodes through_offscreen(Group nodes, Mesh mesh, const Warp& warp, const RectView& view,
                             const Projection& source) {
  constexpr Vec2 filter_reach{1.5, 1.5};  // pixels
  const Rect ink = intersection(bounds_of(nodes).grown(filter_reach), {{}, source.size().as_vector()});
  if (ink.empty()) return {};

  const RectView source_view(warp.space.box, warp.space.pose, source);
  const Border border = warp.layout.border;
  const Rect inked =
      intersection(source_view.fractions_under(ink), unit_square.grown({widest_margin, widest_margin}));
  if (!warp.space.cuts && border == Border::transparent && !covers(unit_square, inked, 1e-6))
    mesh = deformed(warp, view, inked);

  MeshTriangles triangles = triangles_of(mesh, {.uv = unit_square}, view, inked);
  LayerNodes look{.disjoint = !triangles.may_overlap};
  // Cells at rest lie pixel on pixel over the picture, whatever the pose.
  std::vector<Primitives> draws =
      draws_of(std::move(triangles), offscreen_paint(source_view, source.size(), border, Sampling::nearest),
               offscreen_paint(source_view, source.size(), border, Sampling::linear), mesh, view);
  if (draws.empty()) return look;
  Offscreen offscreen{.draws = std::move(draws)};
  offscreen.sources.push_back({std::move(nodes), source.size()});
  look.nodes.emplace_back(std::move(offscreen));
  return look;
}

}  // namespace

LayerNodes warped(const Drawing& drawing, const Warp& warp, const Projection& projection) {
  const RectView view(warp.space.box, warp.space.pose, projection);
  if (!view.has_area()) return drawing(projection);
  Mesh mesh = deformed(warp, view,
                       warp.layout.border == Border::transparent ? unit_square : unit_square.grown({1, 1}));
  if (mesh.is_at_rest()) return drawing(projection);

  const Projection source = projection_for(mesh, view, projection);
  LayerNodes look = drawing(source);
  // Of the rectangles' shaders, only the image's can paint a back.
  if (look.rect && look.rect->box == warp.space.box &&
      (!mesh.back || std::holds_alternative<shader::Image>(look.rect->paint.shader)))
    return with_own_paint(*look.rect, mesh, view);
  return through_offscreen(std::move(look.nodes), std::move(mesh), warp, view, source);
}

}  // namespace fxreel
