#include "compose/light_passes.hpp"

namespace fxreel {
namespace {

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

void add_light_passes(const LightMap& map, double opacity, const Destination& destination, PassList& list) {
  const PixelSize size = destination.target.size;
  const double scale = 1.0 / map.coarseness;
  const auto cells = [&map](int pixels) { return (pixels + map.coarseness - 1) / map.coarseness; };
  const RenderTarget target =
      list.targets.take({cells(size.width), cells(size.height)}, Precision::half_floats);
  // A cell more on each side, which the linear filter reads.
  const PixelRect area =
      PixelRect::all_of(target.size).part_under(scaled(destination.area.as_rect(), scale).grown({1, 1}));

  list.add(ClearPass{target, area, {1, 1, 1, 1}});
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
      const RenderTargetPool::Scope scope(list.targets);  // nothing is taken before the light has read it
      const RenderTarget shadows = list.targets.take(size, Precision::two_floats);
      list.add(ClearPass{shadows, light.area, {}});
      list.add(DrawPass{shadows, light.area, lamp.shadows->geometry, lamp.shadows->paint, 1,
                        Blend::both({Factor::one, Factor::one})});
      std::get<shader::Light>(light.paint.shader).shadowed = true;
      light.paint.inputs.insert(light.paint.inputs.begin(), {shadows.id});
    }
    list.add(std::move(light));
  }

  // The shader reads what is behind, since blending would round the product without dithering it.
  const RenderTarget behind = list.targets.take_like(destination.target);
  list.add(CopyPass{destination.target, behind, destination.area});
  DrawPass apply =
      transfer_pass(behind, destination.target, destination.area,
                    shader::Lit{map.use.kind, {scale / target.size.width, scale / target.size.height}});
  apply.paint.inputs.push_back(
      {target.id, map.coarseness == 1 ? Sampling::nearest : Sampling::linear, scale});
  apply.opacity = opacity;
  list.add(std::move(apply));
}

}  // namespace fxreel
