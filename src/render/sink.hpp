#pragma once

#include <functional>
#include <stdexcept>

#include "base/float_image.hpp"
#include "base/units.hpp"

namespace fxreel {

/// Where frames go. Its work comes in two halves, so that the costly one can use every core.
class Sink {
 public:
  /// The half that runs on one thread, in the order of the frames.
  using Delivery = std::function<void()>;

  virtual ~Sink() = default;
  /// The half that runs on any thread, in any order. The image has straight alpha and is only lent.
  virtual Delivery prepare(FrameNumber frame, const Image& image) = 0;
  /// Else additive light, which has more colour than alpha, is made to cover what is behind it.
  virtual bool takes_premultiplied() const { return false; }

  /// With `floats`, frames come through `prepare_floats` instead, and are never rounded to 8 bits.
  virtual Depth depth() const { return Depth::bytes; }
  virtual Delivery prepare_floats(FrameNumber /*frame*/, const FloatImage& /*image*/) {
    throw std::logic_error("this sink takes bytes");
  }
  /// After the last delivery. A sink that is destroyed without it leaves nothing half written.
  virtual void commit() {}
};

}  // namespace fxreel
