#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "media/footage/media_index.hpp"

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

  /// As it is meant to be seen: progressive, BT.709, cropped and upright, with straight alpha. Throws an
  /// input `Failure` that gives the file and the time.
  Image frame(FrameNumber number, VideoField field = VideoField::first);
  const Work& work() const { return work_; }

 private:
  class Run;

  /// Null if the colours show as they are.
  const ToneMapper* tone_mapper_for(ColorCoding coding);

  std::shared_ptr<const MediaIndex> file_;
  std::unique_ptr<Run> run_;
  std::optional<std::pair<ColorCoding, ToneMapper>> tone_mapper_;  // the last that was needed
  Work work_;
};

}  // namespace fxreel
