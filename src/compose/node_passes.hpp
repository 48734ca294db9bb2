#pragma once

#include <functional>

#include "compose/splat_passes.hpp"
#include "draw/picture.hpp"

namespace fxreel {

class MaskCache;

/// Where nodes are drawn to. Off-screen work uses the targets whose ids follow this one's.
struct Destination {
  Target target;
  PixelRect area;
  Transparency transparency = Transparency::opaque;
  std::reference_wrapper<MaskCache> masks;
  Splatting splatting = Splatting::off;
};

/// Adds the passes that draw a node, or none if it cannot be seen.
void add_node_passes(const Node& node, const Destination& destination, std::vector<Pass>& passes);

/// One like it that is free for off-screen work.
Target target_after(Target target);

/// A draw that covers an area with a shader that reads another target.
DrawPass transfer_pass(const Target& from, const Target& to, const PixelRect& area, Shader shader);

}  // namespace fxreel
