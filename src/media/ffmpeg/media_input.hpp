#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

#include "base/file_version.hpp"

struct AVCodec;
struct AVFormatContext;
struct AVPacket;
struct AVStream;

namespace fxreel {

/// A video or sound file, open for demuxing. FFmpeg gets the bytes of this one regular file and never
/// its name, so neither the name nor the content can lead to a URL, a pattern or another file.
class MediaInput {
 public:
  /// Given a version, it reads no byte of any other. Its functions throw an input `Failure` whose message is
  /// the bare reason.
  explicit MediaInput(const std::filesystem::path& path, const std::optional<FileVersion>& version = {});
  MediaInput(const MediaInput&) = delete;
  MediaInput& operator=(const MediaInput&) = delete;
  ~MediaInput();

  /// Its streams' parameters have been found.
  AVFormatContext& format() const;
  /// The next of any stream. The result is FFmpeg's code.
  int read_packet(AVPacket& packet);
  /// For what was read from the file by other means.
  void confirm_version();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// By the start of FFmpeg's name for it.
bool is_container(const AVFormatContext& format, std::string_view name);

/// Null if the codec is not among those that we let read a file.
const AVCodec* decoder_for(const AVStream& stream);

}  // namespace fxreel
