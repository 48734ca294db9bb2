#pragma once

#include <vector>

#include "cli/shared_options.hpp"
#include "render/frame_list.hpp"
#include "render/output_name.hpp"

namespace fxreel {
namespace option {

constexpr Option output{"-o,--output", "OUT", Count::required,
                        "dir/, name_%04d.png, still.png or clip.mp4; {device} stands for each device"};
constexpr Option frames{"--frames", "LIST", Count::optional,
                        "Which frames, such as 0-59,90,100-200:10 (default: all)"};
constexpr Option shard{"--shard", "I/N", Count::optional, "Only share I of N of those frames, with I from 0"};
constexpr Option codec_option{"--codec-option", "KEY=VALUE", Count::any,
                              "An option for the video encoder, such as crf=18"};

}  // namespace option

/// One output of the render command.
struct RenderJob {
  LoadedScene loaded;
  std::optional<std::string> device;
  OutputName output;
  FrameList frames;
};

/// Loads and checks all that the command asks for, before anything is written.
std::vector<RenderJob> plan_render_jobs(const Arguments& arguments, Quality quality);

}  // namespace fxreel
