#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "base/files.hpp"
#include "media/encode/clip_frame.hpp"
#include "media/encode/encoded_sound.hpp"
#include "media/encode/encoder.hpp"

struct AVFormatContext;

namespace fxreel {

/// A file that FFmpeg encodes and muxes, with its sound. Throws `Failure`s.
class Movie {
 public:
  Movie(const std::filesystem::path& path, const ClipSettings& settings);

  void append(AVFrame& frame);
  /// Only now does the file appear under its name.
  void commit();

 private:
  void add_stream(const AVCodecContext& encoder);
  void write_picture(AVPacket& packet);
  void write_sound(AVPacket& packet);
  void write(AVPacket& packet, int stream, const AVCodecContext& encoder);
  void check_written(int result) const;

  ClipSettings settings_;
  Encoder video_;  // the encoders come first, so that bad settings leave no file
  std::optional<EncodedSound> sound_;
  AtomicFile file_;
  std::shared_ptr<AVFormatContext> container_;
  FrameNumber frames_sent_ = 0;
};

}  // namespace fxreel
