#pragma once

#include <filesystem>
#include <memory>
#include <string>

struct AVCodec;
struct AVFormatContext;
struct AVStream;

namespace fxreel {

/// A video or sound file, open for demuxing. FFmpeg gets the bytes of this one regular file and never
/// its name, so neither the name nor the content can lead to a URL, a pattern or another file.
class MediaInput {
 public:
  /// Throws an input `Failure` whose message is the bare reason.
  explicit MediaInput(const std::filesystem::path& path);
  MediaInput(const MediaInput&) = delete;
  MediaInput& operator=(const MediaInput&) = delete;
  ~MediaInput();

  /// Its streams' parameters have been found.
  AVFormatContext& format() const;
  /// FFmpeg's warnings while it found them, which meant reading the first packets.
  const std::string& remarks() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// Null if the codec is not among those that we let read a file.
const AVCodec* decoder_for(const AVStream& stream);

}  // namespace fxreel
