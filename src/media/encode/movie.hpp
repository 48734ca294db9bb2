#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "base/files.hpp"
#include "media/encode/caption_stream.hpp"
#include "media/encode/clip_frame.hpp"
#include "media/encode/encoded_sound.hpp"
#include "media/encode/encoder.hpp"

struct AVFormatContext;

namespace fxreel {

/// A file that FFmpeg encodes and muxes, with its sound. Throws `Failure`s.
class Movie {
 public:
  Movie(const std::filesystem::path& path, const ClipSettings& settings);

  /// Of a clip that copies shared packets, it takes only the other frames.
  void append(AVFrame& frame);
  /// Only now does the file appear under its name.
  void commit();

 private:
  void add_stream(const AVCodecContext& encoder);
  void take_picture(AVPacket& packet);
  void copy_shared_pictures();
  void write_picture(AVPacket& packet);
  /// The sound and the captions of so many frames.
  void keep_up_with(FrameNumber frames);
  void write_sound(AVPacket& packet);
  void write(AVPacket& packet, int stream, const AVCodecContext& encoder);
  void check_written(int result) const;

  ClipSettings settings_;
  Encoder video_;  // the encoders come first, so that bad settings leave no file
  std::optional<EncodedSound> sound_;
  AtomicFile file_;
  std::shared_ptr<AVFormatContext> container_;
  FrameNumber frames_sent_ = 0;
  FrameNumber pictures_written_ = 0;
  std::optional<CaptionStream> captions_;
  bool copies_;                      // shared packets
  std::vector<FrameNumber> places_;  // in the clip, of the frames that it then encodes
};

}  // namespace fxreel
