#pragma once

#include <optional>

#include "base/transform.hpp"
#include "draw/picture.hpp"
#include "draw/projection.hpp"

namespace fxreel {

/// A painted rectangle in a layer's own space.
struct Sheet {
  Rect box;
  Rect uv;  // the paint's coordinates at the box's bottom left and top right
  Paint paint;
  Color tint = Color::white();
};

/// Gives it smooth edges unless they lie on pixel borders. A paint that asks for mipmaps gets the
/// cheapest sampling that looks the same. Nothing, if the sheet has no area.
std::optional<Node> place_sheet(Sheet sheet, const Transform& pose, const Projection& projection);

}  // namespace fxreel
