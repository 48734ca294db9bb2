#pragma once

#include "compose/pass_list.hpp"

namespace fxreel {

/// Adds the passes that draw a node, or none if it cannot be seen.
void add_node_passes(const Node& node, const Destination& destination, PassList& list);

}  // namespace fxreel
