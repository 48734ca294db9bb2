#pragma once

#include <vector>

#include "frames/frame_record.hpp"
#include "job/common.hpp"
#include "output/clip_sink.hpp"
#include "output/output_name.hpp"
#include "output/sprite_sheet.hpp"
#include "render/frame_list.hpp"

namespace fxreel {

/// One output of a render.
struct PlannedOutput {
  /// How many frames the whole scene has, for its target.
  FrameNumber all_frames() const;

  LoadedScene loaded;
  std::optional<std::string> device;
  OutputName output;
  FrameList frames;
  std::shared_ptr<const TargetChoice> target;
  std::optional<SpriteSheetOptions> sheet;
  std::optional<ClipRequest> clip;
  std::optional<FrameJob> record;         // for numbered frames
  FrameList asked;                        // for this shard and the others
  FrameFormat format = FrameFormat::png;  // unless it is a clip
  std::size_t kept = 0;                   // frames that resuming took out of the list
};

/// Loads and checks all that a request asks for, before anything is written.
std::vector<PlannedOutput> plan_outputs(const RenderRequest& request, Assets& assets,
                                        const EventHandler& tell);

}  // namespace fxreel
