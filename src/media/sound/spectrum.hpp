#pragma once

#include <array>
#include <span>

#include "media/sound/sound_feed.hpp"

namespace fxreel {

constexpr std::size_t spectrum_window = 2048;  // samples

/// From 0 Hz up to half the sample rate; a full-scale sine gives 0.21.
using Spectrum = std::array<float, spectrum_window / 2>;

/// The magnitudes that Web Audio's analyser finds in one channel of a window, which shaders are written for.
Spectrum spectrum_of(std::span<const float, spectrum_window> samples);

}  // namespace fxreel
