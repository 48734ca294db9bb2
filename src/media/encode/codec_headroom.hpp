#pragma once

#include <memory>

#include "media/encode/clip_settings.hpp"

namespace fxreel {

/// A clip's sound, lowered where it would pass the true peak's ceiling once encoded and decoded. What a lossy
/// codec adds to a peak runs from nothing to several decibels, so no fixed margin will do: this rehearses the
/// encoding until it holds. Encoders repeat themselves exactly, so the clip is the last rehearsal over again.
std::shared_ptr<SoundFeed> with_codec_headroom(const ClipSettings& settings);

}  // namespace fxreel
