#include "media/sound/spectrum.hpp"

extern "C" {
#include <libavutil/tx.h>
}

#include <cmath>
#include <new>

#include "base/handle.hpp"
#include "base/maths.hpp"

namespace fxreel {

Spectrum spectrum_of(std::span<const float, spectrum_window> samples) {
  constexpr std::size_t vector_bytes = 64;  // the transform's widest
  alignas(vector_bytes) std::array<AVComplexFloat, spectrum_window> windowed{};
  alignas(vector_bytes) std::array<AVComplexFloat, spectrum_window> bins{};
  static const std::array<double, spectrum_window> blackman = [] {
    std::array<double, spectrum_window> weights{};
    for (std::size_t i = 0; i < spectrum_window; ++i) {
      const Degrees turn = 360.0 * static_cast<double>(i) / spectrum_window;
      weights[i] = 0.42 - 0.5 * maths::heading(turn).x + 0.08 * maths::heading(2 * turn).x;
    }
    return weights;
  }();
  for (std::size_t i = 0; i < spectrum_window; ++i)
    windowed[i].re = static_cast<float>(samples[i] * blackman[i]);

  AVTXContext* context = nullptr;
  av_tx_fn transform = nullptr;
  const float scale = 1;
  if (av_tx_init(&context, &transform, AV_TX_FLOAT_FFT, 0, spectrum_window, &scale, 0) < 0)
    throw std::bad_alloc();
  const Handle<AVTXContext, av_tx_uninit> owner(context);
  transform(context, bins.data(), windowed.data(), sizeof(AVComplexFloat));

  Spectrum spectrum{};
  for (std::size_t i = 0; i < spectrum.size(); ++i)
    spectrum[i] = std::hypot(bins[i].re, bins[i].im) / spectrum_window;
  return spectrum;
}

}  // namespace fxreel
