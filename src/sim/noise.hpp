#pragma once

#include "base/geometry.hpp"
#include "base/random.hpp"

namespace fxreel {

/// A smooth random flow in x and y that neither gathers nor spreads what it carries. Its swirls are about
/// one unit across and change along z; its typical length is 1.
Vec2 curl_noise(RandomKey random, Vec3 place);

}  // namespace fxreel
