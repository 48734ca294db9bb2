#pragma once

#include <optional>
#include <string>

#include "media/encode/clip_settings.hpp"
#include "scene/target.hpp"

// How to encode for a target. These throw a usage `Failure`, whose message is the bare reason, for what
// the store would refuse.

namespace fxreel {

ClipFormat format_for_store(const TargetChoice& choice, Container container, std::optional<VideoCodec> codec,
                            Transparency transparency);

/// Adds the store's settings, a silent track if there is no sound, and a check of the finished file.
void fit_to_store(ClipSettings& settings, const TargetChoice& choice, const std::string& file_name);

void check_opaque(const StoreTarget& target, Transparency transparency);
void check_length(const StoreTarget& target, FrameNumber frames, FrameRate fps);

/// A scene's frames, less the last if only that one would run over: 30 s at 29.97 fps is 899 frames, not 900.
FrameNumber frames_for_store(const StoreTarget& target, Seconds duration, FrameRate fps);

}  // namespace fxreel
