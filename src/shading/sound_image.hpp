#pragma once

#include <memory>

#include "base/image.hpp"
#include "base/units.hpp"
#include "media/sound/sound_window.hpp"

namespace fxreel {

/// A wave has 0.5 at rest. A spectrum runs from -100 to -30 dB, as in a browser.
enum class SoundLayout {
  waves,     // a row for each channel
  spectra,   // the same
  shadertoy  // the lower half of the spectrum of both, and then their wave
};

/// How far a `SoundWindow` must look back.
constexpr SampleNumber sound_image_history = sound_rate / 4;

/// What is heard at a time, as a grey image. Without a window it is silence.
std::shared_ptr<const Texture> sound_image(SoundWindow* sound, Seconds time, SoundLayout layout, int width);

}  // namespace fxreel
