#pragma once

#include <functional>
#include <vector>

#include "media/sound/sound_feed.hpp"

namespace fxreel {

/// Levels are measured and gains are set once a millisecond. Tick n starts at sample n * samples_per_tick.
using Tick = std::int64_t;
constexpr SampleNumber samples_per_tick = sound_rate / 1000;

/// The course of a dip about the tick that calls for it, which gets the whole depth.
struct DipShape {
  Tick attack = 1;   // the fall, before it
  Tick hold = 0;     // after it
  Tick release = 1;  // the rise, after that
};

/// A gain that dips smoothly wherever it is called to; where dips overlap, the deepest counts. It has no
/// state but a cache, so a sample's gain is the same whatever was read before.
class DipEnvelope {
 public:
  /// The ticks in a block. `Calls` is asked for whole blocks, and for no more than the shape reaches.
  static constexpr Tick block = 100;

  /// Sets the depths that the ticks from one on call for. They come as 0, which is no dip.
  using Calls = std::function<void(Tick first, std::span<float> depths)>;
  /// The gain at a depth; 1 at 0.
  using Law = std::function<double(double depth)>;

  DipEnvelope(DipShape shape, Calls calls, Law law);

  double depth_at(Tick tick);
  /// Multiplies the samples from `first` on. Those outside every dip keep their bits.
  void apply(SampleNumber first, std::span<StereoSample> samples);

 private:
  /// Makes `called_` cover these ticks.
  void gather(Tick first, Tick end);
  void shape_block(Tick first);

  DipShape shape_;
  Calls calls_;
  Law law_;
  Tick first_called_ = 0;
  std::vector<float> called_;
  Tick first_shaped_ = 0;
  std::vector<double> shaped_;  // the depths at the starts of one block's ticks, and at its end
};

/// The greatest multiple of `step` that is not above `number`, which may be negative.
constexpr std::int64_t multiple_below(std::int64_t number, std::int64_t step) {
  return number - (number % step + step) % step;
}

}  // namespace fxreel
