#pragma once

#include <span>

#include "param/shape.hpp"

namespace fxreel {

// The declarations of parameters, as the page builds its controls from them. See page/types.ts.

Value::List declarations_of(std::span<const Parameter> parameters);

/// Every type with its parameters, and the eases, devices and targets.
Value studio_catalog();

}  // namespace fxreel
