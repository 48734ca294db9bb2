#pragma once

#include "job/render_outputs.hpp"

namespace fxreel {

/// Without effects. Nothing unless the request is for a sprite sheet. Throws a usage `Failure`.
std::optional<SheetPlan> sheet_plan_of(const RenderRequest& request, const OutputName& output);

/// For a request for a sprite sheet of a scene, or of all those in a folder.
std::vector<PlannedOutput> plan_sheets(const RenderRequest& request, Assets& assets,
                                       const EventHandler& tell);

/// At least one.
std::vector<double> scales_of(const SheetOptions& options);
/// Whether the request gives a top-level key.
bool sets_key(const SceneOptions& options, std::string_view key);

}  // namespace fxreel
