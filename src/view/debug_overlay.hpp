#pragma once

#include "draw/painter.hpp"
#include "world/world.hpp"

namespace fxreel {

/// Marks for what a picture does not show: the safe area, and what each layer's `draw_debug` adds.
Group debug_overlay(const World& world, Seconds time, PixelSize size);

/// These take canvas space, and give all marks one weight of line.
void mark_line(Painter& painter, std::span<const Vec2> points, Closure closure, Color color);
void mark_circle(Painter& painter, Vec2 center, double radius, Color color);
void mark_arrow(Painter& painter, Vec2 from, Vec2 to, Color color);
/// The length of a small mark, in points.
double mark_size(const Moment& moment);
/// The point of the canvas's plane behind which a point in depth is seen.
Vec2 as_seen(Vec3 point, const Moment& moment);

}  // namespace fxreel
