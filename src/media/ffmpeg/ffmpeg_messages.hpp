#pragma once

#include <string>

namespace fxreel {

/// Keeps what FFmpeg would print on this thread while it lives, for use in our own messages.
/// From the first one on, FFmpeg prints nothing.
class FfmpegMessages {
 public:
  FfmpegMessages();
  FfmpegMessages(const FfmpegMessages&) = delete;
  FfmpegMessages& operator=(const FfmpegMessages&) = delete;
  ~FfmpegMessages();

  /// Its warnings and errors so far, a line each.
  const std::string& text() const { return text_; }
  /// The first of them, or else the words for an error code.
  std::string explain(int error) const;

 private:
  std::string text_;
  std::string* outer_;
};

std::string ffmpeg_error_text(int error);
std::string ffmpeg_version();

}  // namespace fxreel
