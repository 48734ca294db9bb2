#pragma once

#include <span>

#include "job/render_outputs.hpp"

namespace fxreel {

/// The variants that some names stand for: "all" is the scene's languages or, without any, all its variants.
std::vector<std::string> variants_meant_by(const std::vector<std::string>& names, const std::string& scene,
                                           Assets& assets);

/// Loads and checks every variant before it fails. The outputs of one device or target stand together.
std::vector<PlannedOutput> plan_each_variant(const RenderRequest& request, Assets& assets,
                                             const EventHandler& tell);

/// Frames that several outputs have in common, and that only the first of them draws.
struct SharedFrames {
  std::size_t outputs = 1;
  std::vector<bool> is_shared;  // by a frame's place; empty if none is
};

/// For the first of some outputs, and those after it that differ only in their variant.
SharedFrames shared_frames_of(std::span<const PlannedOutput> outputs, const RenderRequest& request);

}  // namespace fxreel
