#pragma once

#include <functional>

#include "base/color.hpp"
#include "param/value.hpp"

// The values of a pixi emitter that change over a life. All of these throw `InvalidInput`.

namespace fxreel::pixi {

template <class T>
using Curve = std::function<T(double lived)>;

template <class T>
Curve<T> steady(T value) {
  return [value](double /*lived*/) { return value; };
}

/// Refuses a key that is missing, or that holds no object.
const Value& object_at(const Value& owner, std::string_view key);
/// Whether a key holds anything but null.
bool has_value(const Value& owner, std::string_view key);

/// From `ease`, a list of quadratic pieces. Without one it changes nothing.
Curve<double> ease_of(const Value& owner);

/// From `{"start", "end"}`, or from `{"list", "isStepped", "ease"}`.
Curve<double> numbers_at(const Value& owner, std::string_view key);
Curve<Color> colors_at(const Value& owner, std::string_view key);
Color color_at(const Value& owner, std::string_view key);

}  // namespace fxreel::pixi
