#include "media/text/colr_gradients.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "base/maths.hpp"

namespace fxreel {
namespace {

/// Cairo's stops lie from 0 to 1, so a gradient is made to run from its first stop to its last.
struct StopRange {
  explicit StopRange(const ColorLine& line)
      : first(line.stops.front().offset), last(std::max(line.stops.back().offset, first + 1e-3)) {}

  double first;
  double last;
};

CairoPattern with_stops(cairo_pattern_t* gradient, const ColorLine& line) {
  const StopRange range(line);
  for (const auto& [offset, color] : line.stops) {
    cairo_pattern_add_color_stop_rgba(gradient, (offset - range.first) / (range.last - range.first), color.r,
                                      color.g, color.b, color.a);
  }
  cairo_pattern_set_extend(gradient, line.extend);
  return CairoPattern(gradient);
}

/// From premultiplied ARGB.
Color color_of_word(std::uint32_t word) {
  const double alpha = word >> 24U;
  const auto channel = [&](unsigned shift) { return ((word >> shift) & 0xffU) / std::max(alpha, 1.0); };
  return {channel(16), channel(8), channel(0), alpha / 255};
}

}  // namespace

CairoPattern linear_pattern(const ColorLine& line, Vec2 start, Vec2 end, Vec2 rotation) {
  const Vec2 across = left_of(rotation - start);
  if (across != Vec2{}) end = start + across * (dot(end - start, across) / dot(across, across));
  const StopRange range(line);
  const Vec2 from = mix(start, end, range.first);
  const Vec2 to = mix(start, end, range.last);
  return with_stops(cairo_pattern_create_linear(from.x, from.y, to.x, to.y), line);
}

CairoPattern radial_pattern(const ColorLine& line, Vec2 start, double start_radius, Vec2 end,
                            double end_radius) {
  const StopRange range(line);
  const Vec3 from = mix(at_depth(start, start_radius), at_depth(end, end_radius), range.first);
  const Vec3 to = mix(at_depth(start, start_radius), at_depth(end, end_radius), range.last);
  return with_stops(
      cairo_pattern_create_radial(from.x, from.y, std::max(from.z, 0.0), to.x, to.y, std::max(to.z, 0.0)),
      line);
}

CairoPattern sweep_pattern(const ColorLine& line, Vec2 center, double start, double end, double radius) {
  // Cairo has no such gradient. A linear one gives the colour of each of many thin wedges.
  constexpr int wedges = 720;
  std::array<std::uint32_t, wedges> colors{};
  const Handle<cairo_surface_t, cairo_surface_destroy> strip(cairo_image_surface_create_for_data(
      reinterpret_cast<unsigned char*>(colors.data()), CAIRO_FORMAT_ARGB32, wedges, 1, sizeof colors));
  const Handle<cairo_t, cairo_destroy> pen(cairo_create(strip.get()));
  const Vec2 from{start * wedges, 0};
  cairo_set_source(pen.get(), linear_pattern(line, from, {end * wedges, 0}, from).get());
  cairo_paint(pen.get());
  cairo_surface_flush(strip.get());

  CairoPattern mesh(cairo_pattern_create_mesh());
  int edge = 0;
  for (const std::uint32_t word : colors) {
    cairo_mesh_pattern_begin_patch(mesh.get());
    cairo_mesh_pattern_move_to(mesh.get(), center.x, center.y);
    for (const int side : {edge, edge + 1}) {
      const Vec2 rim = center + maths::heading(360.0 * side / wedges) * radius;
      cairo_mesh_pattern_line_to(mesh.get(), rim.x, rim.y);
    }
    const Color color = color_of_word(word);
    for (unsigned corner = 0; corner < 4; ++corner)
      cairo_mesh_pattern_set_corner_color_rgba(mesh.get(), corner, color.r, color.g, color.b, color.a);
    cairo_mesh_pattern_end_patch(mesh.get());
    ++edge;
  }
  return mesh;
}

}  // namespace fxreel
