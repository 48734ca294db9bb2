#pragma once

#include <vector>

struct AVChannelLayout;

namespace fxreel {

/// The most that FFmpeg's resampler takes.
constexpr int most_sound_channels = 64;

/// How much of each channel goes to the left, and then how much to the right. It keeps the levels, so the
/// sums may pass full scale. Only low-frequency effects are left out.
std::vector<double> stereo_fold(const AVChannelLayout& layout);

}  // namespace fxreel
