#pragma once

#include "base/geometry.hpp"
#include "base/random.hpp"

namespace fxreel {

/// A smooth random flow in x and y that neither gathers nor spreads what it carries. Its swirls are about
/// one unit across and change along z; its typical length is 1. It repeats along z after `layers` units,
/// unless that is 0.
Vec2 curl_noise(RandomKey random, Vec3 place, std::int64_t layers = 0);

}  // namespace fxreel
