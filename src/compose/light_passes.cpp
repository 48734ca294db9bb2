#include "compose/light_passes.hpp"

namespace fxreel {
namespace {

// Light maps never nest, so these lie outside the run of ids that groups take. There is a map for
// each coarseness, so that none is made anew in every frame.
constexpr TargetId shadows_id{-2};
TargetId map_id(int coarseness) { return static_cast<TargetId>(-2 - coarseness); }

Rect scaled(const Rect& rect, double factor) { return {rect.min * factor, rect.max * factor}; }

Geometry scaled(const Geometry& geometry, double factor) {
  auto triangles = std::make_shared<Triangles>(*std::get<std::shared_ptr<const Triangles>>(geometry));
  for (Vertex& vertex : triangles->vertices) {
    vertex.x *= static_cast<float>(factor);
    vertex.y *= static_cast<float>(factor);
  }
  return triangles;
}

}  // namespace

void add_light_passes(const LightMap& map, double opacity, const Destination& destination,
                      std::vector<Pass>& passes) {
  const PixelSize size = destination.target.size;
  const double scale = 1.0 / map.coarseness;
  const auto cells = [&map](int pixels) { return (pixels + map.coarseness - 1) / map.coarseness; };
  const Target target{
      map_id(map.coarseness), {cells(size.width), cells(size.height)}, Precision::half_floats};
  // A cell more on each side, which the linear filter reads.
  const PixelRect area =
      PixelRect::all_of(target.size).part_under(scaled(destination.area.as_rect(), scale).grown({1, 1}));

  passes.emplace_back(ClearPass{target, area, {1, 1, 1, 1}});
  for (const LightMap::Lamp& lamp : map.lamps) {
    constexpr Blend let_through{{Factor::zero, Factor::one_minus_source_color},
                                {Factor::zero, Factor::one_minus_source_alpha}};
    DrawPass light{target,
                   area.part_under(scaled(lamp.bounds, scale)),
                   scaled(lamp.light.geometry, scale),
                   lamp.light.paint,
                   1,
                   let_through};
    if (light.area.empty()) continue;
    if (lamp.shadows) {
      const Target shadows{shadows_id, size, Precision::two_floats};
      passes.emplace_back(ClearPass{shadows, light.area, {}});
      passes.emplace_back(DrawPass{shadows, light.area, lamp.shadows->geometry, lamp.shadows->paint, 1,
                                   Blend::both({Factor::one, Factor::one})});
      light.paint.defines.emplace_back("SHADOWS");
      light.paint.inputs.insert(light.paint.inputs.begin(), {shadows_id});
    }
    passes.emplace_back(std::move(light));
  }

  // The shader reads what is behind, since blending would round the product without dithering it.
  const Target behind = target_after(destination.target);
  passes.emplace_back(CopyPass{destination.target, behind, destination.area});
  DrawPass apply = transfer_pass(behind, destination.target, destination.area, map.paint.shader);
  apply.paint.defines = map.paint.defines;
  apply.paint.uniforms = map.paint.uniforms;
  apply.paint.uniforms.push_back(
      {"u_map_scale", {float4(scale / target.size.width, scale / target.size.height)}});
  apply.paint.inputs.push_back(
      {target.id, map.coarseness == 1 ? Sampling::nearest : Sampling::linear, scale});
  apply.opacity = opacity;
  passes.emplace_back(std::move(apply));
}

}  // namespace fxreel
