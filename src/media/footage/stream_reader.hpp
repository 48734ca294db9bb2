#pragma once

#include <memory>
#include <string_view>

#include "media/ffmpeg/media_input.hpp"
#include "media/footage/media_index.hpp"

struct AVCodecContext;
struct AVFrame;
struct AVPacket;

namespace fxreel {

/// The packets of one stream of an indexed file, and a decoder for them. Results are FFmpeg's codes.
class StreamReader {
 public:
  StreamReader(const MediaIndex& file, int stream);
  StreamReader(const StreamReader&) = delete;
  StreamReader& operator=(const StreamReader&) = delete;
  ~StreamReader();

  const AVStream& stream() const;
  /// To somewhere near a packet; how near depends on the container.
  int seek(const VideoIndex::Packet& packet);
  /// Throws an input `Failure` if the file is no longer the one that was indexed.
  int read_packet();
  AVPacket& packet() const;

  /// A new one, so that nothing is left of what was decoded before. `headers` are as for `new_decoder`.
  void restart_decoder(std::string_view headers = {});
  AVCodecContext& decoder() const;

 private:
  struct Parts;

  const MediaIndex& file_;
  int stream_;
  std::unique_ptr<Parts> parts_;
};

/// Throws an input `Failure` that names the file.
[[noreturn]] void report_unreadable(const MediaIndex& file, std::string_view reason);

/// Throws the input `Failure` for damage that shows only on decoding.
[[noreturn]] void report_damage(const MediaIndex& file, Seconds time, std::string_view detail);

}  // namespace fxreel
