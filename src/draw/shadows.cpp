#include "draw/shadows.hpp"

#include "base/maths.hpp"
#include "draw/clipping.hpp"
#include "draw/paint.hpp"

namespace fxreel {
namespace {

// From here on, the source is the origin.

constexpr double touching = 1e-4;       // pixels
constexpr double smoothing_margin = 2;  // pixels beyond a shadow's true edge

double distance_to(const Wall& wall) {
  const Vec2 along = wall.end - wall.start;
  return length(wall.start + along * std::clamp(-dot(wall.start, along) / dot(along, along), 0.0, 1.0));
}

/// Keeps the part of a convex outline that is at least as far in a direction as some point of the wall.
void keep_beyond(std::vector<Vec2>& outline, const Wall& wall, Vec2 direction) {
  const double border = std::min(dot(wall.start, direction), dot(wall.end, direction)) - smoothing_margin;
  outline = clipped(outline, Closure::closed, [&](Vec2 point) { return dot(point, direction) - border; });
}

/// A convex outline around all that the wall shades, even partly. It only saves work: the shader
/// finds the true shadow inside it.
std::vector<Vec2> outline_of_shadow(Wall wall, double source_radius, const Rect& area) {
  if (cross(wall.start, wall.end) < 0) std::swap(wall.start, wall.end);  // now it runs counter-clockwise
  const std::array<Vec2, 4> corners = area.corners();
  std::vector<Vec2> outline(corners.begin(), corners.end());

  const Vec2 along = (wall.end - wall.start) * (1 / length(wall.end - wall.start));
  const Vec2 away{along.y, -along.x};
  if (dot(wall.start, away) >= source_radius) keep_beyond(outline, wall, away);

  const double distance = distance_to(wall);
  const Degrees blur = maths::angle_of(
      {std::sqrt(std::max(distance * distance - source_radius * source_radius, 0.0)), source_radius});
  const Degrees first = maths::angle_of(wall.start) - blur;
  const Degrees width = maths::angle_of({dot(wall.start, wall.end), cross(wall.start, wall.end)}) + 2 * blur;
  if (width < 180) {
    for (const Degrees inwards : {first + 90, first + width - 90, first + width / 2}) {
      keep_beyond(outline, wall, maths::heading(inwards));
    }
  }
  return outline;
}

void add_shadow(const Wall& wall, const std::vector<Vec2>& outline, Vec2 source, Triangles& triangles) {
  const Float4 ends = float4(wall.start.x, wall.start.y, wall.end.x, wall.end.y);
  const auto first = static_cast<std::uint32_t>(triangles.vertices.size());
  for (std::uint32_t i = 0; i < outline.size(); ++i) {
    const Float4 pixel = float4(source.x + outline[i].x, source.y + outline[i].y);
    triangles.vertices.push_back({pixel[0],
                                  pixel[1],
                                  1,
                                  ends[0],
                                  ends[1],
                                  ends[2],
                                  ends[3],
                                  {wall.part_of_a_loop ? 0.0F : 1.0F, 0, 0, 0}});
    if (i >= 2) triangles.indices.insert(triangles.indices.end(), {first, first + i - 1, first + i});
  }
}

}  // namespace

Shadows cast_shadows(Vec2 source, double source_radius, std::span<const Wall> walls, const Rect& area) {
  Shadows shadows{{}, source_radius};
  std::vector<Wall> context;
  for (const Wall& wall : walls) {
    const Wall seen{wall.start - source, wall.end - source, wall.part_of_a_loop};
    if (length(seen.end - seen.start) == 0 || distance_to(seen) < touching) continue;
    shadows.source_radius = std::min(shadows.source_radius, distance_to(seen));
    context.push_back(seen);
  }
  for (const Wall& wall : context) {
    add_shadow(wall, outline_of_shadow(wall, shadows.source_radius, area.moved(-source)), source,
               shadows.triangles);
  }
  return shadows;
}

}  // namespace fxreel
