#pragma once

#include "render/frame_record.hpp"
#include "render/output_name.hpp"
#include "render/sink.hpp"

namespace fxreel {

/// A PNG file for each frame; each appears as soon as it is whole.
class PngSink final : public Sink {
 public:
  /// With a job, each gets a record.
  PngSink(OutputName name, Transparency transparency, std::optional<FrameJob> job = {})
      : name_(std::move(name)), transparency_(transparency), job_(std::move(job)) {}
  Delivery prepare(FrameNumber frame, const Image& image) override;

 private:
  OutputName name_;
  Transparency transparency_;
  std::optional<FrameJob> job_;
};

}  // namespace fxreel
