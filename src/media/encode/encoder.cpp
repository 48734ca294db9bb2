#include "media/encode/encoder.hpp"

extern "C" {
#include <libavcodec/avcodec.h>
}
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/failure.hpp"
#include "base/handle.hpp"
#include "base/request_field.hpp"
#include "media/encode/clip_frame.hpp"
#include "media/encode/encoder_tuning.hpp"
#include "media/encode/ffmpeg_options.hpp"
#include "media/ffmpeg/ffmpeg_messages.hpp"

namespace fxreel {
namespace {

/// A bad item in x264-params or x265-params is only a warning to FFmpeg.
bool warns_of_bad_parameter(const FfmpegMessages& messages) {
  return std::ranges::any_of(
      std::array{"Error parsing option", "Unknown option", "Invalid value for"},
      [&](const char* words) { return messages.text().find(words) != std::string::npos; });
}

[[noreturn]] void refuse_to_start(const ClipSettings& settings, const std::string& reason) {
  const std::string_view title = traits_of(settings.format.codec).title;
  const bool lacks_card =
      settings.format.is_nvenc() && (settings.options.empty() || problem_with(settings.format.codec));
  if (!lacks_card) {
    throw Failure(settings.options.empty() ? Fault::host : Fault::usage,
                  fmt::format("the {} encoder refused its settings: {}", title, reason));
  }
  throw Failure(Fault::host,
                fmt::format("{} cannot start: {}; it needs an NVIDIA card with an encoder, and its driver",
                            title, reason));
}

struct SoundChoice {
  const char* encoder;
  const char* title;
  AVSampleFormat samples;
  std::int64_t bit_rate = 0;
};

SoundChoice sound_choice_for(const ClipFormat& format) {
  const std::optional<SoundCodec> codec = traits_of(format.container).sound;
  if (codec == SoundCodec::opus) return {"libopus", "Opus", AV_SAMPLE_FMT_FLT, 192'000};
  if (codec == SoundCodec::flac) return {"flac", "FLAC", AV_SAMPLE_FMT_S32};
  if (format.is_prores()) return {"pcm_s24le", "PCM", AV_SAMPLE_FMT_S32};
  return {"aac", "AAC", AV_SAMPLE_FMT_FLTP, 256'000};
}

}  // namespace

Encoder::Encoder(const char* name, std::string title)
    : title_(std::move(title)), packet_(allocated(av_packet_alloc()), Releaser<AVPacket, av_packet_free>()) {
  const AVCodec* codec = avcodec_find_encoder_by_name(name);
  if (codec == nullptr) {
    throw Failure(Fault::host, fmt::format("this host's FFmpeg has no {} encoder; install one that was built "
                                           "with {}, as Debian's is",
                                           title_, name));
  }
  context_.reset(allocated(avcodec_alloc_context3(codec)), Releaser<AVCodecContext, avcodec_free_context>());
  context_->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
}

Encoder Encoder::for_video(const ClipSettings& settings) {
  const FfmpegMessages messages;
  const CodecTraits& traits = traits_of(settings.format.codec);
  Encoder encoder(traits.encoder, std::string(traits.title));
  AVCodecContext& context = *encoder.context_;
  describe_frames(context, settings.format, settings.size);
  context.framerate = {settings.fps.numerator, settings.fps.denominator};
  context.time_base = av_inv_q(context.framerate);
  context.thread_count = settings.threads;
  context.thread_type = settings.format.codec == VideoCodec::ffv1 ? FF_THREAD_SLICE : FF_THREAD_FRAME;

  const AVPixelFormat pixel_format = context.pix_fmt;
  FfmpegOptions options(encoder_options(settings));
  const int result = avcodec_open2(&context, nullptr, options.pointer());
  if (result < 0 || warns_of_bad_parameter(messages)) refuse_to_start(settings, messages.explain(result));
  if (const std::optional<std::string> unknown = options.first_key_left()) {
    throw Failure(Fault::usage,
                  fmt::format("{}: {} has no option \"{}\"; \"ffmpeg -h encoder={}\" lists them",
                              field::codec_option, traits.encoder, *unknown, traits.encoder));
  }
  if (context.pix_fmt != pixel_format ||
      PixelSize{context.width, context.height} != settings.format.written_size(settings.size)) {
    throw Failure(Fault::usage,
                  fmt::format("{} cannot change the size or the pixel format", field::codec_option));
  }
  return encoder;
}

Encoder Encoder::for_sound(const ClipSettings& settings) {
  const FfmpegMessages messages;
  const SoundChoice choice = sound_choice_for(settings.format);
  Encoder encoder(choice.encoder, choice.title);
  AVCodecContext& context = *encoder.context_;
  context.sample_fmt = choice.samples;
  context.sample_rate = sound_rate;
  context.time_base = {1, sound_rate};
  av_channel_layout_default(&context.ch_layout, 2);
  context.bit_rate = choice.bit_rate;
  if (choice.bit_rate > 0 && settings.store)
    context.bit_rate = settings.store->sound_bit_rate.value_or(choice.bit_rate);
  if (choice.samples == AV_SAMPLE_FMT_S32) context.bits_per_raw_sample = 24;
  // At these rates the fast coder is the truer one. Noise substitution and intensity stereo only add peaks,
  // and the first gives other peaks in every decoder.
  const std::vector<CodecOption> for_aac{{"aac_coder", "fast"}, {"aac_pns", "0"}, {"aac_is", "0"}};
  FfmpegOptions options(context.codec_id == AV_CODEC_ID_AAC ? for_aac : std::vector<CodecOption>());
  if (const int result = avcodec_open2(&context, nullptr, options.pointer()); result < 0) {
    throw Failure(Fault::host,
                  fmt::format("the {} encoder cannot start: {}", choice.title, messages.explain(result)));
  }
  return encoder;
}

void Encoder::encode(const AVFrame* frame, const std::function<void(AVPacket&)>& take) {
  const FfmpegMessages messages;
  int result = avcodec_send_frame(context_.get(), frame);
  while (result >= 0 && (result = avcodec_receive_packet(context_.get(), packet_.get())) >= 0) take(*packet_);
  if (result != AVERROR(EAGAIN) && result != AVERROR_EOF)
    throw Failure(Fault::host, fmt::format("the {} encoder failed: {}", title_, messages.explain(result)));
}

std::optional<std::string> problem_with(VideoCodec codec) {
  if (traits_of(codec).encoder == nullptr) return std::nullopt;
  try {
    Encoder::for_video({.format = {.codec = codec}, .size = {256, 256}, .effort = Effort::quickest});
    return std::nullopt;
  } catch (const Failure& failure) {
    return failure.what();
  }
}

}  // namespace fxreel
