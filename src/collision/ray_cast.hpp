#pragma once

#include <functional>

#include "world/world.hpp"

namespace fxreel {

/// The share of the way from one point to another that is free of the surfaces that `stops` picks, at a scene
/// time. Those that move are placed anew, so no step of the simulation plays a part.
double free_share(const World& world, Seconds time, Vec2 from, Vec2 to,
                  const std::function<bool(LayerId)>& stops);

}  // namespace fxreel
