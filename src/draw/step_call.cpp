#include "draw/step_call.hpp"

#include "draw/uniforms.hpp"

namespace fxreel {
namespace {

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

/// The count, and then each colour with its place.
void append_stops(const std::vector<GradientStop>& stops, std::vector<Float4>& values) {
  values.push_back(float4(static_cast<double>(stops.size())));
  for (const GradientStop& stop : stops) values.insert(values.end(), {float4(stop.color), float4(stop.at)});
}

StepCall call_of(const filter_step::Halo& step) {
  return {"halo", {float4(step.color), packed(step.offset, {step.gain, 0})}, {"layer_styles"}};
}
StepCall call_of(const filter_step::Rays& step) { return {"rays", {packed(step.light)}, {"layer_styles"}}; }
StepCall call_of(const filter_step::Mosaic& step) { return {"mosaic", {packed(step.grid)}, {"pixel_art"}}; }

StepCall call_of(const filter_step::Aberration& step) {
  return {"aberration", {packed(step.center, step.shift), float4(step.spread)}, {"layer_styles"}};
}

StepCall call_of(const filter_step::Threshold& step) {
  StepCall call{"threshold",
                {float4(step.shade), packed(step.to_light, {step.share, step.keeps_colors ? 1.0 : 0.0})},
                {"color_maps"}};
  append_stops(step.bands, call.values);
  return call;
}

StepCall call_of(const filter_step::GradientMap& step) {
  StepCall call{"gradient_map", {float4(step.share, step.by_alpha ? 1 : 0)}, {"color_maps"}};
  append_stops(step.stops, call.values);
  return call;
}

StepCall call_of(const filter_step::Palette& step) {
  StepCall call{"palette",
                {packed(step.grid), float4(static_cast<double>(step.colors.size()), step.dither,
                                           step.alpha_threshold.value_or(-1), step.share)},
                {"pixel_art"}};
  for (const Color color : step.colors) call.values.push_back(packed(color));
  return call;
}

StepCall call_of(const filter_step::Lut& step) {
  StepCall call{"lut", {packed(step.range, {step.share, 0})}, {"lut"}};
  for (const filter_step::Lut::Stage& stage : {step.curves, step.cube})
    call.values.insert(call.values.end(), {packed(stage.low, stage.size), packed(stage.high - stage.low)});
  return call;
}

StepCall call_of(const filter_step::Dissolve& step) {
  const auto& [x, y, w] = step.to_place;
  const filter_step::Dissolve::Field& field = step.field;
  return {
      "dissolve",
      {packed(x, step.level), packed(y, step.erosion.edge), packed(w), packed(field.center, field.map_scale),
       packed(field.slope, {field.sweep, field.is_radial ? 1.0 : 0.0}), packed(step.erosion.edge_color),
       packed(field.map_offset)},
      {"erosion", "dissolve"}};
}

}  // namespace

StepCall step_call(const FilterStep& step) {
  return std::visit([](const auto& kind) { return call_of(kind); }, step);
}

}  // namespace fxreel
