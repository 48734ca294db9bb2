#include "media/footage/stream_reader.hpp"

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
}
#include <fmt/format.h>

#include <algorithm>

#include "base/failure.hpp"
#include "base/handle.hpp"
#include "base/job_context.hpp"
#include "media/ffmpeg/decoder.hpp"
#include "media/ffmpeg/ffmpeg_messages.hpp"

namespace fxreel {
namespace {

int decoder_threads() {
  constexpr int most_of_use = 16;  // as FFmpeg advises
  return std::clamp(JobContext::current().threads, 1, most_of_use);
}

}  // namespace

struct StreamReader::Parts {
  explicit Parts(const MediaIndex& file) : input(file.path, file.version) {}

  MediaInput input;
  Handle<AVPacket, av_packet_free> packet{allocated(av_packet_alloc())};
  Decoder decoder;
};

StreamReader::StreamReader(const MediaIndex& file, int stream) : file_(file), stream_(stream) {
  try {
    parts_ = std::make_unique<Parts>(file);
    const AVFormatContext& format = parts_->input.format();
    for (AVStream* other : std::span(format.streams, format.nb_streams)) {
      if (other->index != stream) other->discard = AVDISCARD_ALL;
    }
  } catch (const Failure& failure) {
    report_unreadable(file, failure.what());
  }
}

StreamReader::~StreamReader() = default;

const AVStream& StreamReader::stream() const { return *parts_->input.format().streams[stream_]; }

AVPacket& StreamReader::packet() const { return *parts_->packet; }

AVCodecContext& StreamReader::decoder() const { return *parts_->decoder; }

int StreamReader::seek(const VideoIndex::Packet& packet) {
  AVFormatContext& format = parts_->input.format();
  // A search by time gets lost where time starts afresh.
  if (file_.video->is_spliced && is_container(format, "mpegts") && packet.position >= 0)
    return av_seek_frame(&format, stream_, packet.position, AVSEEK_FLAG_BYTE);
  if (file_.video->is_spliced && is_container(format, "ogg")) return AVERROR(ENOSYS);
  return av_seek_frame(&format, stream_, packet.file_stamp, AVSEEK_FLAG_BACKWARD);
}

int StreamReader::read_packet() {
  try {
    for (;;) {
      throw_if_stopped();
      av_packet_unref(&packet());
      const int result = parts_->input.read_packet(packet());
      packet().flags &= ~AV_PKT_FLAG_CORRUPT;  // the decoder is the judge of that
      if (result < 0 || (packet().stream_index == stream_ && packet().size > 0)) return result;
    }
  } catch (const Failure& failure) {
    report_unreadable(file_, failure.what());
  }
}

void StreamReader::restart_decoder(std::string_view headers) {
  const FfmpegMessages messages;
  const AVCodec* codec = decoder_for(stream());
  parts_->decoder = new_decoder(stream(), headers);
  AVCodecContext& context = decoder();
  // H.264 marks damaged frames instead, and would fail on the harmless gaps that follow a seek.
  if (codec->type == AVMEDIA_TYPE_VIDEO && codec->id != AV_CODEC_ID_H264) {
    context.err_recognition = AV_EF_EXPLODE | AV_EF_CRCCHECK;
    // Threads that share a frame report damage at its packet; those that take a frame each do not.
    constexpr std::size_t worth_threads = 1'000'000;  // pixels
    context.thread_type = FF_THREAD_SLICE;
    context.thread_count =
        PixelSize{context.width, context.height}.area() > worth_threads ? decoder_threads() : 1;
  }
  const int result = avcodec_open2(&context, codec, nullptr);
  if (result < 0) report_damage(file_, 0, messages.explain(result));
}

void report_unreadable(const MediaIndex& file, std::string_view reason) {
  throw Failure(Fault::input, fmt::format("cannot read {}: {}", file.path.string(), reason));
}

void report_damage(const MediaIndex& file, Seconds time, std::string_view detail) {
  report_unreadable(file, fmt::format("it is damaged at {:.3f} s ({})", time, detail));
}

}  // namespace fxreel
