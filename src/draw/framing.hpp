#pragma once

#include <optional>

#include "draw/picture.hpp"

// Nodes that lay whole pictures beside and over each other. Rectangles here are whole pixels.

namespace fxreel {

/// Takes away from what is behind as much as the node would cover of it.
constexpr Blend erasing = Blend::of(BlendMode::erase);

Node flat_node(Triangles triangles, Blend blend);
Node flat_node(const Rect& pixels, Color color, Blend blend = Blend::replace());

/// Drops all that the nodes would draw outside. It costs no pass.
void clip(Group& nodes, const Rect& pixels);

/// Turns flat colours that replace the whole frame, before anything else is drawn, into its background.
void fold_backgrounds(Picture& picture);

/// One colour over another.
Color laid_over(Color top, Color behind);

void append(Group& nodes, Group more);

}  // namespace fxreel
