#pragma once

#include <vector>

#include "cli/clip_options.hpp"
#include "cli/shared_options.hpp"
#include "cli/sprite_sheet_options.hpp"
#include "frames/frame_record.hpp"
#include "output/output_name.hpp"
#include "render/frame_list.hpp"

namespace fxreel {
namespace option {

constexpr Option output{"-o,--output", "OUT", Count::required,
                        "dir/, name_%04d.png, still.png, the same with .exr, - for raw frames, or an .mp4, "
                        ".mov, .webm, .mkv, .gif, "
                        ".webp or .apng; {device} and {target} stand for each"};
constexpr Option frames{"--frames", "LIST", Count::optional,
                        "Which frames, such as 0-59,90,100-200:10 (default: all)"};
constexpr Option bit_depth{"--bit-depth", "BITS", Count::optional,
                           "8 or 16 for PNG; 8 or 10 for HEVC (default: 8, but 10 for an hdr scene in HEVC)"};
constexpr Option shard{"--shard", "I/N", Count::optional, "Only share I of N of those frames, with I from 0"};
constexpr Option resume{"--resume", "", Count::flag, "Keeps the frames that this same render has finished"};
constexpr Option view{"--view", "X,Y,W,H", Count::optional,
                      "Shows this part of the world, in points from its bottom left, instead of the frame"};
constexpr Option debug{"--debug", "", Count::flag,
                       "Marks surfaces, nozzles, bodies, light bounds and the safe area over the picture"};
constexpr Option stats{"--stats", "", Count::flag, "Shows the time by stage and by layer"};
constexpr Option plan{"--plan", "", Count::flag,
                      "Renders nothing, and prints the frames, their names and the assets as JSON"};

}  // namespace option

/// One output of the render command.
struct RenderJob {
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
  std::size_t kept = 0;                   // frames that `--resume` took out of the list
};

std::optional<int> bit_depth_of(const Arguments& arguments);

/// Loads and checks all that the command asks for, before anything is written.
std::vector<RenderJob> plan_render_jobs(const Arguments& arguments, Quality quality, Assets& assets);

}  // namespace fxreel
