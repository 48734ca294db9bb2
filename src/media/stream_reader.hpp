#pragma once

#include <memory>
#include <string_view>

#include "media/media_index.hpp"
#include "media/media_input.hpp"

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
  /// To somewhere near a stamp; how near depends on the container.
  int seek(std::int64_t stamp);
  int read_packet();
  AVPacket& packet() const;

  /// A new one, so that nothing is left of what was decoded before.
  void restart_decoder();
  AVCodecContext& decoder() const;

 private:
  struct Parts;

  const MediaIndex& file_;
  int stream_;
  std::unique_ptr<Parts> parts_;
};

/// The most threads that a video decoder uses from now on; at first, one. No pixel depends on it.
void limit_decoder_threads(int threads);

/// Throws the input `Failure` for damage that shows only on decoding.
[[noreturn]] void report_damage(const MediaIndex& file, Seconds time, std::string_view detail);

}  // namespace fxreel
