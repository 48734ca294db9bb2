#include "media/stream_reader.hpp"

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
}
#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "base/failure.hpp"
#include "base/handle.hpp"
#include "base/interrupt.hpp"
#include "base/limits.hpp"
#include "media/ffmpeg_messages.hpp"

namespace fxreel {
namespace {

std::atomic<int> decoder_threads = 1;

}  // namespace

void limit_decoder_threads(int threads) {
  constexpr int most_of_use = 16;  // as FFmpeg advises
  decoder_threads = std::clamp(threads, 1, most_of_use);
}

struct StreamReader::Parts {
  explicit Parts(const std::filesystem::path& path) : input(path) {}

  MediaInput input;
  Handle<AVPacket, av_packet_free> packet{allocated(av_packet_alloc())};
  Handle<AVCodecContext, avcodec_free_context> decoder;
};

StreamReader::StreamReader(const MediaIndex& file, int stream) : file_(file), stream_(stream) {
  try {
    parts_ = std::make_unique<Parts>(file.path);
    const AVFormatContext& format = parts_->input.format();
    for (AVStream* other : std::span(format.streams, format.nb_streams)) {
      if (other->index != stream) other->discard = AVDISCARD_ALL;
    }
    if (static_cast<unsigned>(stream) >= format.nb_streams || decoder_for(*format.streams[stream]) == nullptr)
      throw Failure(Fault::input, "it has changed since the scene was loaded");
  } catch (const Failure& failure) {
    throw Failure(Fault::input, fmt::format("cannot read {}: {}", file.path.string(), failure.what()));
  }
}

StreamReader::~StreamReader() = default;

const AVStream& StreamReader::stream() const { return *parts_->input.format().streams[stream_]; }

AVPacket& StreamReader::packet() const { return *parts_->packet; }

AVCodecContext& StreamReader::decoder() const { return *parts_->decoder; }

int StreamReader::seek(std::int64_t stamp) {
  return av_seek_frame(&parts_->input.format(), stream_, stamp, AVSEEK_FLAG_BACKWARD);
}

int StreamReader::read_packet() {
  for (;;) {
    throw_if_interrupted();
    av_packet_unref(&packet());
    const int result = av_read_frame(&parts_->input.format(), &packet());
    if (result < 0 || (packet().stream_index == stream_ && packet().size > 0)) return result;
  }
}

void StreamReader::restart_decoder() {
  const FfmpegMessages messages;
  const AVCodec* codec = decoder_for(stream());
  parts_->decoder.reset(allocated(avcodec_alloc_context3(codec)));
  AVCodecContext& context = decoder();
  int result = avcodec_parameters_to_context(&context, stream().codecpar);
  context.pkt_timebase = stream().time_base;
  context.flags |= AV_CODEC_FLAG_BITEXACT;
  context.max_pixels = limits::image_pixels;
  // H.264 marks damaged frames instead, and would fail on the harmless gaps that follow a seek.
  if (codec->type == AVMEDIA_TYPE_VIDEO && codec->id != AV_CODEC_ID_H264) {
    context.err_recognition = AV_EF_EXPLODE | AV_EF_CRCCHECK;
    // Threads that share a frame report damage at its packet; those that take a frame each do not.
    constexpr std::size_t worth_threads = 1'000'000;  // pixels
    context.thread_type = FF_THREAD_SLICE;
    context.thread_count =
        PixelSize{context.width, context.height}.area() > worth_threads ? decoder_threads.load() : 1;
  }
  if (result >= 0) result = avcodec_open2(&context, codec, nullptr);
  if (result < 0) report_damage(file_, 0, messages.explain(result));
}

void report_damage(const MediaIndex& file, Seconds time, std::string_view detail) {
  throw Failure(Fault::input, fmt::format("cannot read {}: it is damaged at {:.3f} s ({})",
                                          file.path.string(), time, detail));
}

}  // namespace fxreel
