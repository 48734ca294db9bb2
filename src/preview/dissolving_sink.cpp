#include "preview/dissolving_sink.hpp"

#include <cmath>
#include <cstdint>
#include <iterator>

namespace fxreel {
namespace {

/// With straight alpha, so each colour counts by its coverage.
Pixel dissolved(Pixel from, Pixel to, double progress) {
  const double outgoing = from.a * (1 - progress);
  const double incoming = to.a * progress;
  const double alpha = outgoing + incoming;
  if (alpha == 0) return {};
  const auto level = [&](double old_level, double new_level) {
    return static_cast<std::uint8_t>(std::lround((old_level * outgoing + new_level * incoming) / alpha));
  };
  return {level(from.r, to.r), level(from.g, to.g), level(from.b, to.b),
          static_cast<std::uint8_t>(std::lround(alpha))};
}

}  // namespace

DissolvingSink::DissolvingSink(const FrameList& lead_in, const FrameList& run, Sink& next)
    : first_(run.front()), end_(run.back() + 1), lead_in_(lead_in.size()), next_(next) {}

Sink::Delivery DissolvingSink::prepare(FrameNumber frame, const Image& image) {
  const FrameNumber length = std::ssize(lead_in_);
  if (frame < first_) {
    lead_in_.at(static_cast<std::size_t>(frame - first_ + length)) = image;
    return [] {};
  }
  const FrameNumber step = frame - end_ + length;
  if (step < 0) return next_.prepare(frame, image);
  // Only deliveries come in order, so only then is the lead-in sure to be there.
  return [this, frame, step, length, blend = image]() mutable {
    const double progress = static_cast<double>(step + 1) / static_cast<double>(length + 1);
    auto incoming = lead_in_.at(static_cast<std::size_t>(step)).pixels().begin();
    for (Pixel& pixel : blend.pixels()) pixel = dissolved(pixel, *incoming++, progress);
    next_.prepare(frame, blend)();
  };
}

}  // namespace fxreel
