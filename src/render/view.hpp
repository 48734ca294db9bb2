#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "scene/loader.hpp"

// A view is the part of the world that a picture shows, when that is not the frame. It changes nothing in
// the simulation.

namespace fxreel {

/// Reads "X,Y,W,H": the bottom left corner and the size, in points.
std::optional<Rect> parse_view(std::string_view text);
std::string view_text(const Rect& view);

/// The scene as seen through a view, which is widened about its centre to the shape of the screen.
LoadedScene seen_through(LoadedScene loaded, const Rect& view);

/// The least size of a shape that holds another size.
Vec2 size_around(Vec2 size, Vec2 shape);

}  // namespace fxreel
