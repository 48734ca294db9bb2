#pragma once

#include <memory>

#include "media/media_index.hpp"

namespace fxreel {

/// Decodes the frames of a file that has video. Any order gives the same pixels.
class VideoReader {
 public:
  /// What it has cost so far.
  struct Work {
    std::size_t starts = 0;  // of the decoder, at a key frame
    std::size_t packets = 0;
  };

  explicit VideoReader(std::shared_ptr<const MediaIndex> file);
  VideoReader(const VideoReader&) = delete;
  VideoReader& operator=(const VideoReader&) = delete;
  ~VideoReader();

  /// Upright, with straight alpha. Throws an input `Failure` that gives the file and the time.
  Image frame(FrameNumber number);
  const Work& work() const { return work_; }

 private:
  class Run;

  std::shared_ptr<const MediaIndex> file_;
  std::unique_ptr<Run> run_;
  Work work_;
};

}  // namespace fxreel
