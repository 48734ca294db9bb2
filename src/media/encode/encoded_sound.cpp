#include "media/encode/encoded_sound.hpp"

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/version.h>
}

#include <algorithm>
#include <cmath>
#include <cstring>
#include <vector>

#include "base/handle.hpp"
#include "media/encode/codec_headroom.hpp"

namespace fxreel {
namespace {

std::int32_t as_24_bits_in_32(float level) {
  constexpr float full_scale = 1 << 23;
  return static_cast<std::int32_t>(std::lround(std::clamp(level * full_scale, -full_scale, full_scale - 1))) *
         256;
}

void store_samples(AVFrame& frame, std::span<const StereoSample> samples) {
  auto* const whole = reinterpret_cast<std::int32_t*>(frame.data[0]);
  auto* const left = reinterpret_cast<float*>(frame.data[0]);
  auto* const right = reinterpret_cast<float*>(frame.data[1]);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    if (frame.format == AV_SAMPLE_FMT_FLTP) {
      left[i] = samples[i].left;
      right[i] = samples[i].right;
    } else if (frame.format == AV_SAMPLE_FMT_FLT) {
      left[2 * i] = samples[i].left;
      left[2 * i + 1] = samples[i].right;
    } else {
      whole[2 * i] = as_24_bits_in_32(samples[i].left);
      whole[2 * i + 1] = as_24_bits_in_32(samples[i].right);
    }
  }
}

}  // namespace

EncodedSound::EncodedSound(const ClipSettings& settings) : EncodedSound(settings, settings.sound) {
  const AVCodecDescriptor* codec = avcodec_descriptor_get(context().codec_id);
  if ((codec->props & AV_CODEC_PROP_LOSSLESS) == 0) feed_ = with_codec_headroom(settings);
}

EncodedSound::EncodedSound(const ClipSettings& settings, std::shared_ptr<SoundFeed> feed)
    : encoder_(Encoder::for_sound(settings)),
      feed_(std::move(feed)),
      block_(context().frame_size > 0 ? context().frame_size : 1024),
      end_(first_sample_of(settings.frames, settings.fps)),
      drops_priming_(settings.store && !settings.store->edit_lists) {
  // AAC comes in whole blocks, after one of priming. Some tools count all that, and would find 30.02 s in 30.
  if (settings.store && settings.store->longest && context().codec_id == AV_CODEC_ID_AAC) {
    const auto most = static_cast<SampleNumber>(*settings.store->longest * sound_rate);
    end_ = std::min(end_, (most - context().initial_padding) / block_ * block_);
  }
  // Matroska counts the priming in a block's time. Before FFmpeg 6 its muxer delayed the picture instead.
  if (LIBAVFORMAT_VERSION_MAJOR < 60 && context().codec_id == AV_CODEC_ID_OPUS)
    shift_ = context().initial_padding;
}

SampleNumber EncodedSound::start_of(const AVPacket& packet) const { return packet.pts - shift_; }

void EncodedSound::encode_until(SampleNumber end, const Take& take) {
  while (next_ + block_ <= std::min(end, end_)) encode_block(block_, take);
}

void EncodedSound::finish(const Take& take) {
  encode_until(end_, take);
  if (next_ < end_) encode_block(end_ - next_, take);
  encode(nullptr, take);
}

void EncodedSound::encode_block(SampleNumber count, const Take& take) {
  std::vector<StereoSample> samples(static_cast<std::size_t>(count));
  feed_->read(next_, samples);
  const Handle<AVFrame, av_frame_free> frame(allocated(av_frame_alloc()));
  frame->format = context().sample_fmt;
  frame->sample_rate = sound_rate;
  frame->nb_samples = static_cast<int>(count);
  frame->pts = next_;
  av_channel_layout_default(&frame->ch_layout, 2);
  if (av_frame_get_buffer(frame.get(), 0) < 0) throw std::bad_alloc();
  store_samples(*frame, samples);
  next_ += count;
  encode(frame.get(), take);
}

void EncodedSound::encode(const AVFrame* frame, const Take& take) {
  encoder_.encode(frame, [&](AVPacket& packet) {
    // With no edit list to hide it, the priming would make all sound 21 ms late. Dropped, it is a fade-in.
    if (drops_priming_ && packet.pts < 0) return;
    packet.pts += shift_;
    packet.dts += shift_;
    take(packet);
  });
}

}  // namespace fxreel
