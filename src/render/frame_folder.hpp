#pragma once

#include <functional>

#include "render/frame_list.hpp"
#include "render/frame_record.hpp"
#include "render/output_name.hpp"
#include "render/sink.hpp"

namespace fxreel {

/// Frames that were rendered earlier: all there, all whole, and all of one job.
class FrameFolder {
 public:
  /// `place` is a folder or a name such as name_%04d.png. Without a list it wants the whole scene, or, of
  /// frames from another program, all from the first to the last. Throws `InvalidInput` that names each file
  /// at fault.
  FrameFolder(const std::string& place, std::optional<FrameList> wanted);

  const OutputName& name() const { return name_; }
  const FrameList& frames() const { return frames_; }
  /// What they all say of themselves, but for their numbers.
  const StoredFrame& common() const { return common_; }

  /// Reads them into a sink, `threads` at once, and commits it. `progress` gets the number delivered so far.
  void play(Sink& sink, int threads, const std::function<void(std::size_t)>& progress) const;

 private:
  OutputName name_;
  FrameList frames_;
  StoredFrame common_;
};

}  // namespace fxreel
