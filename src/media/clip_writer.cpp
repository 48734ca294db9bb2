#include "media/clip_writer.hpp"

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
}
#include <fmt/core.h>

#include "base/failure.hpp"
#include "base/files.hpp"
#include "base/handle.hpp"
#include "media/ffmpeg_messages.hpp"
#include "media/yuv.hpp"

namespace fxreel {
namespace {

constexpr const char* h264_encoder = "libx264";

/// FFmpeg takes out the options that it knows and leaves the rest.
class Options {
 public:
  explicit Options(const std::vector<CodecOption>& options) { add(options); }
  Options(const Options&) = delete;
  Options& operator=(const Options&) = delete;
  ~Options() { av_dict_free(&dictionary_); }

  void add(const std::vector<CodecOption>& options) {
    for (const CodecOption& option : options) {
      if (av_dict_set(&dictionary_, option.key.c_str(), option.value.c_str(), 0) < 0) throw std::bad_alloc();
    }
  }
  AVDictionary** pointer() { return &dictionary_; }
  const AVDictionaryEntry* first_left() const {
    return av_dict_get(dictionary_, "", nullptr, AV_DICT_IGNORE_SUFFIX);
  }

 private:
  AVDictionary* dictionary_ = nullptr;
};

std::vector<CodecOption> default_options(const ClipSettings& settings) {
  struct Tuning {
    const char* preset;
    const char* crf;
  };
  constexpr std::array<Tuning, 3> by_effort{{{"ultrafast", "23"}, {"medium", "16"}, {"slow", "12"}}};
  const Tuning tuning = by_effort.at(static_cast<std::size_t>(settings.effort));
  std::vector<CodecOption> options{{"preset", tuning.preset}};
  // A constant quality would silently override the user's bit rate or quantiser.
  const auto sets_rate = [](const CodecOption& option) { return option.key == "b" || option.key == "qp"; };
  if (std::ranges::none_of(settings.options, sets_rate)) options.push_back({"crf", tuning.crf});
  return options;
}

/// Tagging converts nothing: these say what `convert_to_yuv420` makes.
template <class Tagged>
void tag_bt709(Tagged& tagged) {
  tagged.colorspace = AVCOL_SPC_BT709;
  tagged.color_primaries = AVCOL_PRI_BT709;
  tagged.color_trc = AVCOL_TRC_BT709;
  tagged.color_range = AVCOL_RANGE_MPEG;
}

Handle<AVCodecContext, avcodec_free_context> open_codec(const ClipSettings& settings) {
  const FfmpegMessages messages;
  const AVCodec* codec = avcodec_find_encoder_by_name(h264_encoder);
  if (codec == nullptr) throw Failure(Fault::host, "this host's FFmpeg has no H.264 encoder (libx264)");
  Handle<AVCodecContext, avcodec_free_context> context(allocated(avcodec_alloc_context3(codec)));
  const PixelSize size = padded_to_even(settings.size);
  context->width = size.width;
  context->height = size.height;
  context->pix_fmt = AV_PIX_FMT_YUV420P;
  context->sample_aspect_ratio = {1, 1};
  context->framerate = {settings.fps.numerator, settings.fps.denominator};
  context->time_base = av_inv_q(context->framerate);
  context->thread_count = settings.threads;
  context->thread_type = FF_THREAD_FRAME;
  context->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
  context->chroma_sample_location = AVCHROMA_LOC_CENTER;
  tag_bt709(*context);

  Options options(default_options(settings));
  options.add(settings.options);
  const int result = avcodec_open2(context.get(), codec, options.pointer());
  // A bad item in x264-params is only a warning to FFmpeg.
  if (result < 0 || messages.text().find("Error parsing option") != std::string::npos) {
    throw Failure(settings.options.empty() ? Fault::host : Fault::usage,
                  fmt::format("the H.264 encoder refused its settings: {}", messages.explain(result)));
  }
  if (const AVDictionaryEntry* unknown = options.first_left()) {
    throw Failure(Fault::usage,
                  fmt::format("--codec-option: {} has no option \"{}\"; \"ffmpeg -h encoder={}\" lists them",
                              h264_encoder, unknown->key, h264_encoder));
  }
  if (context->pix_fmt != AV_PIX_FMT_YUV420P || PixelSize{context->width, context->height} != size) {
    throw Failure(Fault::usage, "--codec-option cannot change the size or the pixel format");
  }
  return context;
}

void close_container(AVFormatContext* container) {
  avio_closep(&container->pb);
  avformat_free_context(container);
}

}  // namespace

class ClipWriter::Encoder {
 public:
  Encoder(const std::filesystem::path& path, const ClipSettings& settings)
      : codec_(open_codec(settings)), file_(path) {
    // "file:" and an absolute path, so that no name can be taken for a URL.
    const std::string url = "file:" + std::filesystem::absolute(file_.temporary_path()).string();
    AVFormatContext* container = nullptr;
    check_written(avformat_alloc_output_context2(&container, nullptr, "mp4", url.c_str()));
    container_.reset(container);
    container_->flags |= AVFMT_FLAG_BITEXACT;
    stream_ = allocated(avformat_new_stream(container_.get(), nullptr));
    stream_->time_base = codec_->time_base;
    stream_->avg_frame_rate = codec_->framerate;
    check_written(avcodec_parameters_from_context(stream_->codecpar, codec_.get()));
    Options only_files({CodecOption{"protocol_whitelist", "file"}});
    check_written(avio_open2(&container_->pb, url.c_str(), AVIO_FLAG_WRITE, nullptr, only_files.pointer()));
    // The movie's own clock is in milliseconds by default, which would round its length.
    Options layout({{"movflags", "+faststart"}, {"movie_timescale", std::to_string(settings.fps.numerator)}});
    check_written(avformat_write_header(container_.get(), layout.pointer()));
  }

  /// Null drains the encoder.
  void encode(AVFrame* frame) {
    const FfmpegMessages messages;
    if (frame != nullptr) frame->pts = frames_sent_++;
    int result = avcodec_send_frame(codec_.get(), frame);
    while (result >= 0 && (result = avcodec_receive_packet(codec_.get(), packet_.get())) >= 0) {
      packet_->duration = 1;
      av_packet_rescale_ts(packet_.get(), codec_->time_base, stream_->time_base);
      check_written(av_interleaved_write_frame(container_.get(), packet_.get()));
    }
    if (result != AVERROR(EAGAIN) && result != AVERROR_EOF) {
      throw Failure(Fault::host, fmt::format("the H.264 encoder failed: {}", messages.explain(result)));
    }
  }

  void commit() {
    encode(nullptr);
    check_written(av_write_trailer(container_.get()));
    check_written(container_->pb->error);
    check_written(avio_closep(&container_->pb));
    file_.commit();
  }

 private:
  void check_written(int result) const {
    if (result < 0) file_.fail(ffmpeg_error_text(result));
  }

  Handle<AVCodecContext, avcodec_free_context> codec_;  // first, so that bad settings leave no file
  AtomicFile file_;
  Handle<AVFormatContext, close_container> container_;
  AVStream* stream_ = nullptr;  // the container's
  Handle<AVPacket, av_packet_free> packet_{allocated(av_packet_alloc())};
  FrameNumber frames_sent_ = 0;
};

ClipWriter::ClipWriter(const std::filesystem::path& path, const ClipSettings& settings)
    : encoder_(std::make_unique<Encoder>(path, settings)) {}

ClipWriter::~ClipWriter() = default;

ClipFrame ClipWriter::convert(const Image& image) {
  ClipFrame frame(allocated(av_frame_alloc()), Releaser<AVFrame, av_frame_free>());
  const PixelSize size = padded_to_even(image.size());
  frame->width = size.width;
  frame->height = size.height;
  frame->format = AV_PIX_FMT_YUV420P;
  tag_bt709(*frame);
  if (av_frame_get_buffer(frame.get(), 0) < 0) throw std::bad_alloc();
  const auto plane = [&frame](int index) { return Plane{frame->data[index], frame->linesize[index]}; };
  convert_to_yuv420(image, plane(0), plane(1), plane(2));
  return frame;
}

void ClipWriter::write(const ClipFrame& frame) { encoder_->encode(frame.get()); }

void ClipWriter::commit() { encoder_->commit(); }

bool has_h264_encoder() { return avcodec_find_encoder_by_name(h264_encoder) != nullptr; }

}  // namespace fxreel
