#include "compose/splat_passes.hpp"

#include <optional>

#include "base/interrupt.hpp"
#include "base/time_sheet.hpp"
#include "compose/splat.hpp"

namespace fxreel {
namespace {

/// With fewer, fetching the pixels and putting them back costs about what it saves.
constexpr std::size_t fewest_splats = 1000;

std::optional<SplatShape> splat_shape_of(const Paint& paint) {
  if (paint.shader != Shader::sprite || paint.defines.size() != 1) return std::nullopt;
  if (paint.defines.front() == "DISC") return SplatShape::disc;
  if (paint.defines.front() == "SOFT_DISC") return SplatShape::soft_disc;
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
    const Stopwatch sampling(Work::sample, layer);
    for_each_sprite_run(geometry, [&](std::span<const Sprite> sprites) {
      throw_if_interrupted();
      const Stopwatch splatting(Work::splat, layer);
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

}  // namespace fxreel
