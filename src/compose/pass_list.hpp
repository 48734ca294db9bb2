#pragma once

#include "compose/mask_cache.hpp"
#include "compose/target_pool.hpp"

namespace fxreel {

/// Whether the CPU draws what it is quicker at than a software driver.
enum class Splatting { off, on };

/// Where nodes are drawn to.
struct Destination {
  Target target;
  PixelRect area;
  Transparency transparency = Transparency::opaque;
  Splatting splatting = Splatting::off;
};

/// A plan in the making, with what it draws on.
struct PassList {
  void add(Pass pass) { passes.push_back(std::move(pass)); }

  TargetPool& targets;
  MaskCache& masks;
  std::vector<Pass> passes;
};

/// A draw that covers an area with a shader that reads another target.
inline DrawPass transfer_pass(const Target& from, const Target& to, const PixelRect& area, Shader shader) {
  auto quad = std::make_shared<Triangles>();
  quad->add_rect(area.as_rect());
  return {to, area, quad, {std::move(shader), {{from.id}}}, 1, Blend::replace()};
}

}  // namespace fxreel
