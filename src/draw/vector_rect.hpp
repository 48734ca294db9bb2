#pragma once

#include "base/vector_image.hpp"
#include "draw/painted_rect.hpp"

namespace fxreel {

/// Gives an image's rectangle the pixels of a vector image, drawn as finely as the screen shows it. If the
/// whole would be huge, the rectangle is cut down to what is in view. Nothing, if none of it is.
std::optional<PaintedRect> with_vector_image(PaintedRect rect, const VectorImage& vector,
                                             const Transform& pose, const Projection& projection);

}  // namespace fxreel
