#pragma once

#include "param/value.hpp"

namespace fxreel {

/// The JSON Schema (2020-12) of a scene or preset, in its plain spelling, for editors and other tools.
Value scene_schema();

}  // namespace fxreel
