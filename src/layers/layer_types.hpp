#pragma once

#include <span>

#include "world/layer.hpp"

namespace fxreel {

/// Every type of layer, in the manual's order.
std::span<const LayerType> layer_types();

/// In either case. Null if there is none of that name.
const LayerType* find_layer_type(std::string_view name);

}  // namespace fxreel
