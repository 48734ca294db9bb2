#pragma once

#include <functional>
#include <utility>

#include "compose/shader_targets.hpp"
#include "compose/target_pool.hpp"
#include "raster/mask_cache.hpp"

namespace fxreel {

/// Whether the CPU draws what it is quicker at than a software driver.
enum class Splatting { off, on };

/// Where nodes are drawn to.
struct Destination {
  RenderTarget target;
  PixelRect area;
  Transparency transparency = Transparency::opaque;
  Splatting splatting = Splatting::off;
  std::optional<PixelRect> unmasked;    // the area, had no mask narrowed it; a filter reads that far
  bool is_scratch = false;              // so nothing beyond its area may be read
  const Destination* behind = nullptr;  // of the same size, over which it will be laid
};

/// A plan in the making, with what it draws on.
struct PassList {
  void add(Pass pass) {
    if (auto* draw = std::get_if<DrawPass>(&pass)) draw->layer = layer;
    passes.push_back(std::move(pass));
  }

  /// Has those so far carried out, if it can.
  void flush() {
    if (run_early) run_early(std::exchange(passes, {}));
    masks.start_frame();
  }

  RenderTargetPool& targets;
  ShaderTargets& shader_targets;
  MaskCache& masks;
  std::function<void(std::vector<Pass>)> run_early;
  std::vector<Pass> passes;
  std::string_view layer;  // that the next draws belong to
  Hash replaying{};        // the shader whose ticks they are for
};

/// A draw that covers an area with a shader that reads another target.
inline DrawPass transfer_pass(const RenderTarget& from, const RenderTarget& to, const PixelRect& area,
                              Shader shader) {
  auto quad = std::make_shared<Triangles>();
  quad->add_rect(area.as_rect());
  return {to, area, quad, {std::move(shader), {{from.id}}}, 1, Blend::replace()};
}

}  // namespace fxreel
