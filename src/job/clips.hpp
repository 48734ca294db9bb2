#pragma once

#include "job/common.hpp"
#include "output/clip_sink.hpp"

namespace fxreel {

/// The part of a clip that options decide: effort, threads, the codec and its options.
ClipRequest clip_request_of(const std::string& name, const EncoderOptions& options, Quality quality);

/// Opens its sink. Says what the user might not expect: padding, sound that is left out, a loudness that is
/// missed, and how to read raw frames.
std::unique_ptr<Sink> start_clip(const ClipRequest& request, const EventHandler& tell);

}  // namespace fxreel
