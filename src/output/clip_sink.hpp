#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "media/encode/clip_settings.hpp"
#include "render/frame_list.hpp"
#include "render/sink.hpp"

namespace fxreel {

struct TargetChoice;

struct ClipRequest {
  std::string name;  // its ending picks the container; "-" is raw frames on standard output
  PixelSize size;
  FrameRate fps;
  std::size_t frames = 1;
  Transparency transparency = Transparency::opaque;
  Depth depth = Depth::bytes;  // of the pictures at hand
  std::optional<int> bits;     // a sample; default: as many as the pictures have and the codec holds
  Effort effort = Effort::balanced;
  int threads = 1;
  std::optional<VideoCodec> codec;  // default: the target's, or else the container's
  std::vector<CodecOption> options;
  std::shared_ptr<const TargetChoice> target;
  std::shared_ptr<SoundFeed> sound;  // with sample 0 at the first frame; see `sound_of_frames`
  CaptionTrack captions;             // likewise
  std::shared_ptr<SharedPackets> shared;
};

/// How the clip would be encoded. Throws a usage `Failure` for all that the format or the store would refuse.
ClipSettings plan_clip(const ClipRequest& request);

/// Plans the clip and starts it. A clip for a target gets its name only if it keeps all the target's rules.
std::unique_ptr<Sink> open_clip_sink(const ClipRequest& request);

/// The sound that goes with some frames of a scene when they are played one after another. Null for null.
std::shared_ptr<SoundFeed> sound_of_frames(std::unique_ptr<SoundFeed> whole, const FrameList& frames,
                                           FrameRate fps);

/// The same for captions.
CaptionTrack captions_of_frames(const CaptionTrack& whole, const FrameList& frames, FrameRate fps);

}  // namespace fxreel
