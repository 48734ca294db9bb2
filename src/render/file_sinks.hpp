#pragma once

#include "render/output_name.hpp"
#include "render/sink.hpp"

namespace fxreel {

/// A PNG file for each frame; each appears as soon as it is whole.
class PngSink final : public Sink {
 public:
  PngSink(OutputName name, Transparency transparency) : name_(std::move(name)), transparency_(transparency) {}
  Delivery prepare(FrameNumber frame, const Image& image) override;

 private:
  OutputName name_;
  Transparency transparency_;
};

}  // namespace fxreel
