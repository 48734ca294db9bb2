#pragma once

#include "compose/pass_list.hpp"

// A software driver spends about a microsecond on each primitive, and long on each pass over all pixels.
// These hand the CPU what it draws far quicker. The choice depends on the draw alone, never on earlier
// frames.

namespace fxreel {

/// The same plan, with large batches of round sprites as patches.
std::vector<Pass> with_sprites_splatted(std::vector<Pass> passes);

/// A patch for a large darkness whose lights are all plain; nothing for any other light map.
std::optional<PatchPass> splatted_lights(const Node& node, const Destination& destination);

}  // namespace fxreel
