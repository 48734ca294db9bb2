#include "compose/splat_passes.hpp"

#include <optional>

#include "base/job_context.hpp"
#include "base/profiler.hpp"
#include "raster/light_splat.hpp"
#include "raster/splat.hpp"

namespace fxreel {
namespace {

/// With fewer, fetching the pixels and putting them back costs about what it saves.
constexpr std::size_t fewest_splats = 1000;

std::optional<SplatShape> splat_shape_of(const Paint& paint) {
  const auto* sprite = std::get_if<shader::Sprite>(&paint.shader);
  if (sprite == nullptr || sprite->stretched) return std::nullopt;
  if (sprite->shape == SpriteShape::disc) return SplatShape::disc;
  if (sprite->shape == SpriteShape::soft_disc) return SplatShape::soft_disc;
  return std::nullopt;
}

std::optional<SplatBlend> splat_blend_of(Blend blend) {
  if (blend == Blend::normal()) return SplatBlend::normal;
  if (blend == Blend::of(BlendMode::add)) return SplatBlend::add;
  if (blend == Blend::of(BlendMode::screen)) return SplatBlend::screen;
  return std::nullopt;
}

std::optional<PatchPass> splat_pass_for(const Pass& pass) {
  const auto* draw = std::get_if<DrawPass>(&pass);
  if (draw == nullptr || draw->target.precision != Precision::bytes) return std::nullopt;
  const std::optional<SplatShape> shape = splat_shape_of(draw->paint);
  const std::optional<SplatBlend> blend = splat_blend_of(draw->blend);
  if (!shape || !blend || sprite_count(draw->geometry) < fewest_splats || !can_splat()) return std::nullopt;
  const SplatStyle style{*shape, *blend, static_cast<float>(draw->opacity)};
  const auto edit = [style, geometry = draw->geometry, area = draw->area,
                     layer = draw->layer](const Patch& patch) {
    const ScopedTimer sampling(Work::sample, layer);
    for_each_sprite_run(geometry, [&](std::span<const Sprite> sprites) {
      throw_if_stopped();
      const ScopedTimer splatting(Work::splat, layer);
      splat(sprites, style, patch, patch.area.part_under(area.as_rect()));
    });
  };
  return PatchPass{draw->target, draw->area, {edit}};
}

/// Neighbours on one target share one trip to the CPU.
void append_joined(PatchPass pass, std::vector<Pass>& passes) {
  auto* last = passes.empty() ? nullptr : std::get_if<PatchPass>(&passes.back());
  if (last == nullptr || last->target != pass.target) {
    passes.emplace_back(std::move(pass));
    return;
  }
  Rect both = last->area.as_rect();
  both.include(pass.area.as_rect());
  last->area = PixelRect::all_of(pass.target.size).part_under(both);
  last->edits.push_back(std::move(pass.edits.front()));
}

std::optional<PlainLamp> as_plain(const LightMap::Lamp& lamp, PixelRect area) {
  const auto& light = std::get<shader::Light>(lamp.light.paint.shader);
  if (lamp.shadows || !light.is_plain()) return std::nullopt;
  const std::vector<Vertex>& quad = std::get<std::shared_ptr<const Triangles>>(lamp.light.geometry)->vertices;
  const Vertex& first = quad.front();
  if (first.w <= 0 || std::ranges::any_of(quad, [&](const Vertex& corner) { return corner.w != first.w; }))
    return std::nullopt;
  const auto pixel = [&quad](std::size_t i) { return Vec2{quad[i].x / quad[i].w, quad[i].y / quad[i].w}; };
  const Vec2 u_radius = (pixel(1) - pixel(0)) * 0.5;
  const Vec2 v_radius = (pixel(3) - pixel(0)) * 0.5;
  const double span = cross(u_radius, v_radius);
  if (std::abs(span) < 1e-6) return PlainLamp{};
  return PlainLamp{area.part_under(lamp.bounds),
                   pixel(0) + u_radius + v_radius,
                   Vec2{v_radius.y, -u_radius.y} * (1 / span),
                   Vec2{-v_radius.x, u_radius.x} * (1 / span),
                   static_cast<float>(light.intensity),
                   float4(first.color)};
}

}  // namespace

std::vector<Pass> with_sprites_splatted(std::vector<Pass> passes) {
  std::vector<Pass> result;
  for (Pass& pass : passes) {
    if (std::optional<PatchPass> splats = splat_pass_for(pass)) pass = std::move(*splats);
    if (auto* patch = std::get_if<PatchPass>(&pass)) {
      append_joined(std::move(*patch), result);
    } else {
      result.push_back(std::move(pass));
    }
  }
  return result;
}

std::optional<PatchPass> splatted_lights(const Node& node, const Destination& destination) {
  constexpr int fewest_pixels = 500'000;  // below this GLES is quick enough
  const auto& map = std::get<LightMap>(node.content);
  const auto* darkness = std::get_if<shader::Darkness>(&map.use.kind);
  const PixelRect area = destination.area;
  if (destination.splatting == Splatting::off || destination.transparency != Transparency::opaque ||
      destination.target.precision != Precision::bytes || area.width * area.height < fewest_pixels ||
      darkness == nullptr || !can_splat())
    return std::nullopt;
  const Color shade = darkness->color;
  PlainLights lights{.darkness = float4(shade.r, shade.g, shade.b, shade.a)};
  lights.darkness[3] *= static_cast<float>(node.opacity);
  for (const LightMap::Lamp& lamp : map.lamps) {
    const std::optional<PlainLamp> plain = as_plain(lamp, area);
    if (!plain) return std::nullopt;
    lights.lamps.push_back(*plain);
  }
  const auto edit = [lights = std::move(lights), area, layer = node.layer](const Patch& patch) {
    const ScopedTimer splatting(Work::splat, layer);
    splat_lights(lights, patch, patch.area.part_under(area.as_rect()));
  };
  return PatchPass{destination.target, area, {edit}};
}

}  // namespace fxreel
