#pragma once

#include "base/vector_image.hpp"
#include "draw/sheet.hpp"

namespace fxreel {

/// Gives an image's sheet the pixels of a vector image, drawn as finely as the screen shows it. If the whole
/// would be huge, the sheet is cut down to what is in view. Nothing, if none of it is.
std::optional<Sheet> with_vector_image(Sheet sheet, const VectorImage& vector, const Transform& pose,
                                       const Projection& projection);

}  // namespace fxreel
