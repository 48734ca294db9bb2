#pragma once

#include <functional>

#include "base/caption.hpp"
#include "media/encode/clip_format.hpp"

struct AVFormatContext;
struct AVPacket;
struct AVStream;

namespace fxreel {

/// A track of captions, in the form that a container has for them.
class CaptionStream {
 public:
  /// Adds its stream to a file that has no header yet.
  CaptionStream(CaptionTrack track, CaptionCodec codec, AVFormatContext& container);

  /// Hands on those that start by a time, and have not been.
  void write_until(Seconds time, const std::function<void(AVPacket&)>& take);

 private:
  std::string payload_of(const std::string& text) const;

  CaptionTrack track_;
  CaptionCodec codec_;
  AVStream* stream_;  // of the container
  std::size_t next_ = 0;
};

}  // namespace fxreel
