#pragma once

#include "frames/frame_record.hpp"
#include "output/output_name.hpp"
#include "render/sink.hpp"

namespace fxreel {

/// A file for each frame; each appears as soon as it is whole.
class FrameFileSink final : public Sink {
 public:
  /// With a job, each gets a record.
  FrameFileSink(OutputName name, FrameFormat format, Transparency transparency,
                std::optional<FrameJob> job = {})
      : name_(std::move(name)), format_(format), transparency_(transparency), job_(std::move(job)) {}

  Depth depth() const override { return depth_of(format_); }
  Delivery prepare(FrameNumber frame, const Image& image) override;
  Delivery prepare_floats(FrameNumber frame, const FloatImage& image) override;
  /// For a frame that is the same as one of another output.
  void copy(FrameNumber frame, const OutputName& other) const;

 private:
  Delivery writing(FrameNumber frame, std::string bytes) const;

  OutputName name_;
  FrameFormat format_;
  Transparency transparency_;
  std::optional<FrameJob> job_;
};

}  // namespace fxreel
