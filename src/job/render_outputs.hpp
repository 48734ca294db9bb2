#pragma once

#include <vector>

#include "atlas/atlas.hpp"
#include "frames/frame_record.hpp"
#include "job/common.hpp"
#include "output/clip_sink.hpp"
#include "output/output_name.hpp"
#include "render/frame_list.hpp"

namespace fxreel {

/// What goes into a sprite sheet.
struct SheetPlan {
  struct Effect {
    std::string name;    // of its animation
    std::string source;  // as messages show it
    LoadedScene loaded;
    FrameList frames;
  };

  AtlasLayout layout;
  bool fits = false;  // its cells and frames to each effect
  bool is_of_folder = false;
  std::vector<Effect> effects;
};

/// One output of a render.
struct PlannedOutput {
  /// How many frames the whole scene has, for its target.
  FrameNumber all_frames() const;

  LoadedScene loaded;
  std::optional<std::string> device;
  OutputName output;
  FrameList frames;
  std::shared_ptr<const TargetChoice> target;
  std::optional<SheetPlan> sheet;
  std::optional<ClipRequest> clip;
  std::optional<FrameJob> record;         // for numbered frames
  FrameList asked;                        // for this shard and the others
  FrameFormat format = FrameFormat::png;  // unless it is a clip
  std::size_t kept = 0;                   // frames that resuming took out of the list
  std::optional<std::string> variant;     // of several
};

/// Loads and checks all that a request asks for, before anything is written.
std::vector<PlannedOutput> plan_outputs(const RenderRequest& request, Assets& assets,
                                        const EventHandler& tell);

/// The same for one scene in one variant, with an output for each device or target. A sheet has no effects
/// yet.
std::vector<PlannedOutput> plan_scene(const RenderRequest& request, Assets& assets, const EventHandler& tell);

}  // namespace fxreel
