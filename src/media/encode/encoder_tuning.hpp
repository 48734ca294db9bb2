#pragma once

#include <vector>

#include "media/encode/clip_settings.hpp"

namespace fxreel {

/// All options for FFmpeg's video encoder: ours for the codec, the effort and the store, and then the user's.
std::vector<CodecOption> encoder_options(const ClipSettings& settings);

}  // namespace fxreel
