#pragma once

#include <optional>
#include <vector>

#include "world/world.hpp"

namespace fxreel {

struct StateHashes {
  Hash world{};
  std::vector<Hash> layers;     // by `LayerId`
  std::optional<Hash> camera;   // unless it is at rest
  std::optional<Hash> effects;  // the scene's own, if it has any
};

/// A layer's hash covers its state and its parameters as evaluated at the time. It leaves out keys
/// that stand at their defaults, so that a release which adds a key changes no stored hash.
StateHashes state_hashes(const World& world, Seconds time);

/// Adds parameters as a codec has written them.
void add_value(Hasher& hasher, const Value& value);

}  // namespace fxreel
