#pragma once

#include <vector>

#include "render/frame_list.hpp"
#include "render/sink.hpp"

namespace fxreel {

/// Closes a run of frames into a loop. It takes a lead-in and then the run, and passes on only the run, whose
/// last frames dissolve into the lead-in. Both rise by one, and the lead-in is no longer than the run.
class DissolvingSink final : public Sink {
 public:
  DissolvingSink(const FrameList& lead_in, const FrameList& run, Sink& next);

  Delivery prepare(FrameNumber frame, const Image& image) override;
  void commit() override { next_.commit(); }

 private:
  FrameNumber first_;  // of the run
  FrameNumber end_;
  std::vector<Image> lead_in_;
  Sink& next_;
};

}  // namespace fxreel
