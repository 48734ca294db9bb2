#pragma once

#include <optional>

#include "import/godot/files/object.hpp"

namespace fxreel::godot {

/// A `Curve`, or the one in a `CurveTexture`, as a function on 0 to 1. `axis` picks one of a
/// `CurveXYZTexture`. Empty for null, and for a texture that holds no curve.
std::function<double(double)> curve_of(const Object::Shared& resource, int axis = 0);

/// A `Gradient`, or the one in a gradient texture. Its channels may pass 1. Empty as above.
std::function<Color(double)> gradient_of(const Object::Shared& resource);

}  // namespace fxreel::godot
