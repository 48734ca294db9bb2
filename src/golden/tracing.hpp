#pragma once

#include "golden/subject.hpp"

namespace fxreel {

/// Simulates a scene frame by frame, without GL. It refers to the subject for as long as it lives.
class Tracer {
 public:
  explicit Tracer(const Subject& subject);

  /// How many frames a whole trace has.
  FrameNumber length() const { return length_; }
  /// The trace of that many frames, or of all if there are fewer. It only ever goes forward.
  const Trace& trace_of_first(FrameNumber count);
  const Trace& whole() { return trace_of_first(length_); }

 private:
  void add_frame(FrameNumber frame);

  const Subject& subject_;
  FrameNumber length_;
  Reel reel_;
  Trace trace_;
};

}  // namespace fxreel
