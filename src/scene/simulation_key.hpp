#pragma once

#include "base/hash.hpp"
#include "param/value.hpp"

namespace fxreel {

/// Of an expanded scene, without the keys that only say how things look, which no step reads.
Hash simulation_key(const Value& scene);

}  // namespace fxreel
