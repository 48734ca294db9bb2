#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "media/encode/clip_settings.hpp"

struct AVCodecContext;
struct AVFrame;
struct AVPacket;

namespace fxreel {

/// One of FFmpeg's encoders, open. Throws `Failure`s.
class Encoder {
 public:
  static Encoder for_video(const ClipSettings& settings);
  static Encoder for_sound(const ClipSettings& settings);

  const AVCodecContext& context() const { return *context_; }
  /// Hands on the packets that are ready, which may be none. Null drains the encoder.
  void encode(const AVFrame* frame, const std::function<void(AVPacket&)>& take);

 private:
  Encoder(const char* name, std::string title);

  std::string title_;
  std::shared_ptr<AVCodecContext> context_;
  std::shared_ptr<AVPacket> packet_;
};

/// Why this host cannot encode with a codec; nothing if it can.
std::optional<std::string> problem_with(VideoCodec codec);

}  // namespace fxreel
