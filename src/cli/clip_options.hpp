#pragma once

#include <functional>

#include "cli/command.hpp"
#include "output/clip_sink.hpp"

namespace fxreel {
namespace option {

constexpr Option codec{"--codec", "NAME", Option::Count::optional,
                       "h264, hevc, vp9, prores, prores_4444, ffv1, h264_nvenc or hevc_nvenc"};
constexpr Option codec_option{"--codec-option", "KEY=VALUE", Option::Count::any,
                              "An option for the video encoder, such as crf=18"};

}  // namespace option

/// The part of a request that options decide: effort, threads, the codec and its options.
ClipRequest clip_request_of(const Arguments& arguments, const std::string& name);

/// Opens a sink for `fill` to feed and commit. Says what the user might not expect: padding, sound that is
/// left out or misses its loudness, and how to read raw frames.
void write_clip(const ClipRequest& request, bool quiet, const std::function<void(Sink&)>& fill);

}  // namespace fxreel
