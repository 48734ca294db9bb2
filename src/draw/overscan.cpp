#include "draw/overscan.hpp"

namespace fxreel {

LayerNodes with_overscan(const Drawing& drawing, double reach, const Projection& output) {
  LayerNodes look = drawing(output);
  if (reach <= 0 || output.is_widened()) return look;
  const Rect drawn = bounds_of(look.nodes);
  if (!drawn.empty() && intersection(drawn, {{}, output.size().as_vector()}) == drawn) return look;

  constexpr double widest = 1024;  // pixels
  constexpr double step = 64;      // keeps the dither in place, and the size steady from frame to frame
  const double margin = std::min(std::ceil(reach / step) * step, widest);
  const PixelSize margins{static_cast<int>(margin), static_cast<int>(margin)};
  const Projection wide = output.widened(margins, margins);
  Group nodes = drawing(wide).nodes;
  const Rect ink =
      PixelRect::all_of(output.size()).part_under(bounds_of(nodes).moved({-margin, -margin})).as_rect();
  if (ink.empty()) return {};

  const auto corner = [&](Vec2 pixel) {
    return vertex_at({pixel}, (pixel + Vec2{margin, margin}) * reciprocal(wide.size().as_vector()), {},
                     {1, 1, 1, 1});
  };
  Triangles quad;
  quad.add_quad(
      {corner(ink.min), corner({ink.max.x, ink.min.y}), corner(ink.max), corner({ink.min.x, ink.max.y})});
  const shader::Warp copy{{Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}};
  Offscreen offscreen{.draws = {{std::make_shared<const Triangles>(std::move(quad)),
                                 {copy, {{OffscreenIndex{0}, Sampling::nearest}}}}}};
  offscreen.sources.push_back({std::move(nodes), wide.size()});
  LayerNodes cropped{.disjoint = true};
  cropped.nodes.emplace_back(std::move(offscreen));
  return cropped;
}

}  // namespace fxreel
