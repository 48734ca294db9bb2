#include "draw/shader_call.hpp"

#include <fmt/core.h>

#include "base/names.hpp"

namespace fxreel {
namespace {

Float4 packed(Vec2 first, Vec2 second = {}) { return float4(first.x, first.y, second.x, second.y); }
Float4 packed(const Rect& rect) { return packed(rect.min, rect.max); }
Float4 packed(Vec3 row, double last = 0) { return float4(row.x, row.y, row.z, last); }

struct StepCall {
  std::string_view function;
  std::vector<Float4> values;
};

StepCall call_of(filter_step::Blur /*step*/) { return {"blur", {}}; }
StepCall call_of(const filter_step::Bloom& step) {
  return {"bloom", {float4(step.light.r, step.light.g, step.light.b)}};
}
StepCall call_of(filter_step::Power step) { return {"power", {float4(step.exponent)}}; }
StepCall call_of(filter_step::Shoulder step) { return {"shoulder", {float4(step.room)}}; }

StepCall call_of(const filter_step::Vignette& step) {
  const auto& [x, y, w] = step.to_place;
  return {"vignette",
          {packed(x), packed(y), packed(w), float4(step.shade),
           float4(step.start, 1 / step.width, step.covers_empty_pixels ? 1 : 0)}};
}

StepCall call_of(const filter_step::Matrix& step) {
  const auto row = [&map = step.map](double Vec3::*channel) {
    return float4(map.x_axis.*channel, map.y_axis.*channel, map.z_axis.*channel, map.origin.*channel);
  };
  return {"matrix", {row(&Vec3::x), row(&Vec3::y), row(&Vec3::z)}};
}

StepCall call_of(const filter_step::Grain& step) {
  return {"grain", {float4(step.cells_per_pixel, step.seed, step.grey_deviation, step.color_deviation)}};
}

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

  std::string_view operator()(shader::Solid /*solid*/) const { return "solid"; }
  std::string_view operator()(shader::Image /*image*/) const { return "image"; }
  std::string_view operator()(shader::Copy /*copy*/) const { return "copy"; }
  std::string_view operator()(shader::Accumulate /*sum*/) const { return "accumulate"; }
  std::string_view operator()(shader::Resolve /*resolve*/) const { return "resolve"; }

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
    constexpr std::array shapes{"DISC", "SOFT_DISC", "RING", "STAR", "SPARK", "SQUARE"};
    define(shapes.at(static_cast<std::size_t>(sprite.shape)));
    define("STRETCHED", sprite.stretched);
    return "sprite";
  }

  std::string_view operator()(const shader::TexturedSprite& sprite) const {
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
      const Color color = darkness->color;
      set("u_color", {float4(color.r, color.g, color.b, color.a)});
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
    if (const auto& threshold = blur.threshold)
      set("u_threshold", {float4(threshold->from, 1 / std::max(threshold->whole - threshold->from, 1e-4))});
    return "blur";
  }

  std::string_view operator()(const shader::Filter& filter) const {
    std::string steps = "STEPS";
    std::vector<Float4> values;
    for (const FilterStep& step : filter.steps) {
      const StepCall each = std::visit([](const auto& kind) { return call_of(kind); }, step);
      steps += fmt::format(" STEP({}, {})", each.function, values.size());
      values.insert(values.end(), each.values.begin(), each.values.end());
    }
    constexpr std::size_t most_per_step = 5;  // the shader's unused functions must index within the array too
    values.resize(std::max(values.size(), most_per_step));
    define(steps);
    define(fmt::format("VALUES {}", values.size()));
    set("u_values", std::move(values));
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
