#include "draw/shader_call.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/names.hpp"
#include "draw/step_call.hpp"
#include "draw/uniforms.hpp"

namespace fxreel {
namespace {

/// Fills in a call for one shader, and gives its file.
struct CallWriter {
  void define(std::string_view words, bool wanted = true) const {
    if (wanted) call.defines += fmt::format("#define {}\n", words);
  }
  void set(const char* name, std::vector<Float4> values) const {
    call.uniforms.push_back({name, std::move(values)});
  }
  void set(const char* name, const shader::PyramidLevel& level) const {
    set(name, {packed(level.edges), packed(level.centers),
               float4(1 / level.size.x, 1 / level.size.y, level.scale)});
  }

  void use(std::string_view part) const {
    if (std::ranges::count(call.parts, part) == 0) call.parts.emplace_back(part);
  }

  void set(const std::optional<shader::Flow>& flow) const {
    use("flow");
    define("FLOW", flow.has_value());
    if (!flow) return;
    define("DISTORTION", flow->distortion != 0);
    set("u_flow",
        {packed(flow->offset, {flow->distortion, 0}), packed(flow->noise_scale, flow->noise_offset)});
  }

  void set(SpriteShape shape) const {
    constexpr std::array shapes{"DISC", "SOFT_DISC", "RING", "STAR", "SPARK", "SQUARE"};
    define(shapes.at(static_cast<std::size_t>(shape)));
    define("SHAPE");
  }

  std::string_view operator()(shader::Solid /*solid*/) const { return "solid"; }

  std::string_view operator()(shader::Copy /*copy*/) const { return "copy"; }
  std::string_view operator()(shader::Accumulate /*sum*/) const { return "accumulate"; }
  std::string_view operator()(shader::Resolve /*resolve*/) const { return "resolve"; }

  std::string_view operator()(const shader::Image& image) const {
    set(image.flow);
    return "image";
  }

  std::string_view operator()(const shader::User& user) const {
    constexpr std::array surfaces{"BUFFER", "RECT", "PARTICLE", "STRIP"};
    constexpr std::array alphas{"STRAIGHT", "PREMULTIPLIED", "OPAQUE"};
    call.user = user.program;
    define(fmt::format("FX_{}", surfaces.at(static_cast<std::size_t>(user.surface))));
    define(fmt::format("FX_{}", alphas.at(static_cast<std::size_t>(user.alpha))));
    define("FX_Y_UP", user.is_y_up);
    define("FX_ON_PIXELS", user.is_on_pixels);
    define("FX_HAS_VERTEX", !user.program->vertex.empty());
    define("FX_LOOPS", user.program->has_loops);
    define(fmt::format("FX_VALUES {}", std::max<std::size_t>(user.values.size(), 1)));
    if (!user.values.empty()) set("u_values", user.values);
    set("u_user", {packed(user.axes[0], user.resolution.x), packed(user.axes[1], user.resolution.y),
                   packed(user.screen.min, reciprocal(user.screen.size()))});
    return "user";
  }

  std::string_view operator()(const shader::Straighten& straighten) const {
    define("BLEEDS", straighten.bleeds);
    define("KEEPS_PREMULTIPLIED", straighten.keeps_premultiplied);
    set("u_straighten", {packed(straighten.axes[0]), packed(straighten.axes[1]), packed(straighten.axes[2]),
                         packed(straighten.known)});
    return "straighten";
  }

  std::string_view operator()(shader::Matte matte) const {
    define("LUMA", matte.mode == MatteMode::luma);
    define("INVERT", matte.invert);
    return "matte";
  }

  std::string_view operator()(const shader::Strip& strip) const {
    set(strip.flow);
    define("TEXTURE", strip.textured);
    define("SOFT", strip.softness > 0);
    define("CORE", strip.core > 0);
    define("CUTOFF", strip.cutoff.has_value());
    set("u_strip", {float4(strip.softness, strip.core, strip.cutoff.value_or(0)), packed(strip.core_color)});
    return "strip";
  }

  std::string_view operator()(const shader::Particle& particle) const {
    set(particle.flow);
    use("sprite_shapes");
    use("erosion");
    if (const auto* book = std::get_if<shader::Particle::Book>(&particle.art)) {
      set("u_book", {packed(book->cells, {static_cast<double>(book->length), 0})});
      define("BLENDS", book->blends);
      define("PIXEL_ART", book->is_pixel_art);
    } else {
      set(std::get<SpriteShape>(particle.art));
      define("STRETCHED");
    }
    define("EROSION", particle.erosion.has_value());
    if (const std::optional<Erosion>& erosion = particle.erosion)
      set("u_erosion", {float4(erosion->level_at(0), erosion->level_at(1), erosion->edge, particle.map_scale),
                        packed(erosion->edge_color)});
    define("REFRACTION", particle.refraction.has_value());
    if (particle.refraction) set("u_refraction", {packed(particle.area), float4(*particle.refraction)});
    return "particle";
  }

  std::string_view operator()(const shader::Streak& streak) const {
    std::vector<Float4> taps;
    taps.reserve(streak.taps.size());
    for (const shader::Streak::Tap& tap : streak.taps)
      taps.push_back(packed(tap.offset, {tap.scale, tap.weight}));
    define(fmt::format("TAPS {}", taps.size()));
    set("u_taps", std::move(taps));
    set("u_level0", streak.level);
    define("THRESHOLD", streak.threshold.has_value());
    if (streak.threshold) set("u_threshold", {packed(*streak.threshold)});
    return "streak";
  }

  std::string_view operator()(const shader::Dilation& dilation) const {
    constexpr std::array stages{"CONTOUR", "ROWS", "COLUMNS"};
    define(stages.at(static_cast<std::size_t>(dilation.stage)));
    set("u_dilation", {packed(dilation.area), float4(dilation.kernel.distance, dilation.kernel.level)});
    return "dilation";
  }

  std::string_view operator()(const shader::Cells& cells) const {
    define("MEAN", cells.kernel.takes_mean);
    set("u_cells", {packed(cells.area), packed(cells.kernel.grid), packed(cells.size)});
    return "cells";
  }

  std::string_view operator()(shader::Blend blend) const {
    define("FORMULA " + name_of(blend.mode));
    return "blend";
  }

  std::string_view operator()(const shader::Gradient& gradient) const {
    std::vector<Float4> colors;
    std::vector<Float4> spans;
    for (std::size_t i = 0; i < gradient.stops.size(); ++i) {
      colors.push_back(float4(gradient.stops[i].color));
      if (i == 0) continue;
      const double from = gradient.stops[i - 1].at;
      spans.push_back(float4(from, 1 / std::max(gradient.stops[i].at - from, 1e-6)));
    }
    define(fmt::format("COLORS {}", colors.size()));
    define("RADIAL", gradient.radial);
    set("u_colors", std::move(colors));
    set("u_spans", std::move(spans));
    return "gradient";
  }

  std::string_view operator()(const shader::Tiles& tiles) const {
    set("u_tile", {packed(tiles.tile, {tiles.density, 0})});
    define("KEYED", tiles.key.has_value());
    if (tiles.key) set("u_key", {float4(*tiles.key)});
    return "tiles";
  }

  std::string_view operator()(shader::Sprite sprite) const {
    use("sprite_shapes");
    set(sprite.shape);
    define("STRETCHED", sprite.stretched);
    return "sprite";
  }

  std::string_view operator()(const shader::TexturedSprite& sprite) const {
    use("sprite_shapes");
    define(sprite.cells ? "FLIP_BOOK" : "TEXTURE");
    if (sprite.cells) set("u_cells", {packed(*sprite.cells)});
    return "sprite";
  }

  std::string_view operator()(shader::Mask mask) const {
    set("u_corner", {packed(mask.corner)});
    return "mask";
  }

  std::string_view operator()(const shader::Warp& warp) const {
    set("u_axes", {packed(warp.axes[0]), packed(warp.axes[1]), packed(warp.axes[2])});
    define("INSET", warp.inset.has_value());
    if (warp.inset) set("u_inset", {packed(*warp.inset)});
    define("SHARE", warp.share.has_value());
    if (warp.share) set("u_share", {packed(*warp.share)});
    return "warp";
  }

  std::string_view operator()(const shader::Light& light) const {
    const shader::Light::Cone cone = light.cone.value_or(shader::Light::Cone());
    set("u_light", {float4(light.intensity, light.falloff, cone.half_angle, cone.feather)});
    define("FALLOFF", light.falloff != 1);
    define("CONE", light.cone.has_value());
    define("TEXTURE", light.textured);
    define("SHADOWS", light.shadowed);
    return "light";
  }

  std::string_view operator()(const shader::Shadow& shadow) const {
    set("u_source", {float4(shadow.source.x, shadow.source.y, shadow.source_radius)});
    return "shadow";
  }

  std::string_view operator()(const shader::Lit& lit) const {
    if (const auto* darkness = std::get_if<shader::Darkness>(&lit.kind)) {
      set("u_color", {packed(darkness->color)});
      define("COVERS_NOTHING_TOO", darkness->covers_empty_pixels);
    } else {
      set("u_color", {float4(0, 0, 0, std::get<shader::Glow>(lit.kind).brightness)});
      define("GLOW");
    }
    set("u_map_scale", {packed(lit.map_scale)});
    return "lit";
  }

  std::string_view operator()(const shader::Blur& blur) const {
    std::vector<Float4> taps;
    taps.reserve(blur.taps.size());
    for (const shader::Blur::Tap& tap : blur.taps)
      taps.push_back(float4(tap.offset.x, tap.offset.y, tap.weight));
    define(fmt::format("TAPS {}", taps.size()));
    set("u_taps", std::move(taps));
    set("u_level0", blur.level);
    define("COARSER", blur.coarser.has_value());
    if (blur.coarser) set("u_level1", *blur.coarser);
    define("THRESHOLD", blur.threshold.has_value());
    if (blur.threshold) set("u_threshold", {packed(*blur.threshold)});
    return "blur";
  }

  std::string_view operator()(const shader::Filter& filter) const {
    use("filter");
    std::string steps = "STEPS";
    std::vector<Float4> values;
    for (const FilterStep& step : filter.steps) {
      const StepCall each = step_call(step);
      for (const std::string_view part : each.parts) use(part);
      steps += fmt::format(" STEP({}, {})", each.function, values.size());
      values.insert(values.end(), each.values.begin(), each.values.end());
    }
    constexpr std::size_t most_per_step = 7;  // the shader's unused functions must index within the array too
    values.resize(std::max(values.size(), most_per_step));
    define(steps);
    define(fmt::format("VALUES {}", values.size()));
    set("u_values", std::move(values));
    set("u_area", {packed(filter.area)});
    if (filter.blurred) set("u_level1", *filter.blurred);
    return "filter";
  }

  ShaderCall& call;
};

}  // namespace

ShaderCall::ShaderCall(const Paint& paint) {
  const CallWriter writer{*this};
  file = std::visit(writer, paint.shader);
  writer.define("SMOOTH_EDGES", paint.smooth_edges);
  if (!paint.back) return;
  writer.define(paint.back->mirrored ? "BACK gl_FrontFacing" : "BACK !gl_FrontFacing");
  writer.set("u_back", {float4(paint.back->color)});
}

}  // namespace fxreel
