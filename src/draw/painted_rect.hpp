#pragma once

#include <optional>

#include "draw/picture.hpp"
#include "draw/rect_view.hpp"

namespace fxreel {

/// A painted rectangle in a layer's own space.
struct PaintedRect {
  Rect box;
  Rect uv;  // the paint's coordinates at the box's bottom left and top right
  Paint paint;
  Color tint = Color::white();
};

/// How far beyond a box its smooth edge may reach, in sides; one that needs more is too thin to show.
constexpr double widest_margin = 1000;

/// How many texels of an input lie along each side of the rectangle.
Vec2 texels_across(const PaintedRect& rect, const Input& input);
/// For an input that asks for mipmaps, the cheapest sampling that looks the same; else its own.
Sampling cheapest_sampling(const PaintedRect& rect, const Input& input, const RectView& view);
Vertex vertex_at(const Projected& point, Vec2 uv, Vec2 edge_fraction, Premultiplied color);

/// Gives it smooth edges unless they lie on pixel borders. Nothing, if the rectangle has no area.
std::optional<Node> place_rect(PaintedRect rect, const Transform& pose, const Projection& projection);

}  // namespace fxreel
