#pragma once

#include <functional>

#include "frames/frame_record.hpp"
#include "output/output_name.hpp"
#include "render/frame_list.hpp"
#include "render/sink.hpp"

namespace fxreel {

/// Frames that were rendered earlier: all there, all whole, and all of the latest render.
class FrameFolder {
 public:
  /// `place` is a folder or a name such as name_%04d.png. Without a list it wants the whole scene, or, of
  /// frames from another program, all from the first to the last. Throws `InvalidInput` that names each file
  /// at fault. It reads `threads` frames at once.
  FrameFolder(const std::string& place, std::optional<FrameList> wanted, int threads);

  const OutputName& name() const { return name_; }
  const FrameList& frames() const { return frames_; }
  /// Those past the scene's end that an earlier render left.
  const FrameList& left_out() const { return left_out_; }
  /// What they all say of themselves, but for their numbers. Without records, they are transparent only if
  /// a pixel is: many programs write an alpha channel that they do not use.
  const StoredFrame& common() const { return common_; }

  /// Reads them into a sink, and commits it. `progress` gets the number delivered so far.
  void play(Sink& sink, const std::function<void(std::size_t)>& progress) const;

 private:
  template <class Pixels>
  Pixels read(FrameNumber frame, Pixels (*decode)(std::string_view)) const;
  Image read(FrameNumber frame) const;
  Transparency transparency_in(const FrameList& frames) const;

  OutputName name_;
  int threads_;
  FrameList frames_;
  FrameList left_out_;
  StoredFrame common_;
};

}  // namespace fxreel
