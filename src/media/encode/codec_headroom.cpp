#include "media/encode/codec_headroom.hpp"

extern "C" {
#include <libavcodec/avcodec.h>
}
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "base/failure.hpp"
#include "base/handle.hpp"
#include "base/job_context.hpp"
#include "media/encode/encoded_sound.hpp"
#include "media/ffmpeg/ffmpeg_messages.hpp"
#include "media/sound/limiter.hpp"

namespace fxreel {
namespace {

/// One figure for each cell of a clip.
using CellLevels = std::vector<float>;
constexpr Tick ticks_per_cell = 10;
constexpr SampleNumber samples_per_cell = ticks_per_cell * samples_per_tick;

/// Decodes packets as a player would, and measures what comes out.
class TrialEncoding {
 public:
  TrialEncoding(const AVCodecContext& encoder, std::size_t cells) : peaks_(cells) {
    const FfmpegMessages messages;
    const AVCodec* codec = avcodec_find_decoder(encoder.codec_id);
    check(codec != nullptr ? 0 : AVERROR_DECODER_NOT_FOUND, messages);
    decoder_.reset(allocated(avcodec_alloc_context3(codec)));
    const Handle<AVCodecParameters, avcodec_parameters_free> parameters(
        allocated(avcodec_parameters_alloc()));
    check(avcodec_parameters_from_context(parameters.get(), &encoder), messages);
    check(avcodec_parameters_to_context(decoder_.get(), parameters.get()), messages);
    decoder_->flags2 |= AV_CODEC_FLAG2_SKIP_MANUAL;
    decoder_->request_sample_fmt = AV_SAMPLE_FMT_FLT;
    check(avcodec_open2(decoder_.get(), codec, nullptr), messages);
  }

  /// `first` is the sample that it starts at.
  void hear(const AVPacket& packet, SampleNumber first) {
    throw_if_stopped();
    const FfmpegMessages messages;
    check(avcodec_send_packet(decoder_.get(), &packet), messages);
    int result = 0;
    while ((result = avcodec_receive_frame(decoder_.get(), frame_.get())) >= 0) {
      measure(first, decoded());
      first += frame_->nb_samples;
    }
    if (result != AVERROR(EAGAIN)) check(result, messages);
  }

  /// True peaks, as factors of full scale.
  const CellLevels& peaks() const { return peaks_; }
  std::optional<Lufs> loudness() const { return loudness_.loudness(); }

 private:
  static void check(int result, const FfmpegMessages& messages) {
    if (result >= 0) return;
    throw Failure(Fault::host, fmt::format("this host's FFmpeg cannot decode the sound that it encodes: {}",
                                           messages.explain(result)));
  }

  std::vector<StereoSample> decoded() const {
    const bool is_planar = frame_->format == AV_SAMPLE_FMT_FLTP;
    const auto* left = reinterpret_cast<const float*>(frame_->data[0]);
    const auto* right = reinterpret_cast<const float*>(frame_->data[1]);
    std::vector<StereoSample> samples(static_cast<std::size_t>(frame_->nb_samples));
    for (std::size_t i = 0; i < samples.size(); ++i)
      samples[i] = is_planar ? StereoSample{left[i], right[i]} : StereoSample{left[2 * i], left[2 * i + 1]};
    return samples;
  }

  void measure(SampleNumber first, std::span<const StereoSample> samples) {
    const SampleNumber end = first + std::ssize(samples);
    // Players leave out the priming, but not always the padding, which counts to the last cell.
    for (SampleNumber at = std::max<SampleNumber>(first, 0); at < end;) {
      const SampleNumber cell = at / samples_per_cell;
      const SampleNumber next = std::min((cell + 1) * samples_per_cell, end);
      const auto part =
          samples.subspan(static_cast<std::size_t>(at - first), static_cast<std::size_t>(next - at));
      float& peak = peaks_[std::min(static_cast<std::size_t>(cell), peaks_.size() - 1)];
      peak = std::max(peak, static_cast<float>(meter_.peak_of(part)));
      loudness_.add(part);
      at = next;
    }
  }

  Handle<AVCodecContext, avcodec_free_context> decoder_;
  Handle<AVFrame, av_frame_free> frame_{allocated(av_frame_alloc())};
  TruePeakMeter meter_;
  LoudnessMeter loudness_;
  CellLevels peaks_;
};

/// A feed that is lowered by so many decibels in each cell, and smoothly in between.
class LoweredSound final : public SoundFeed {
 public:
  LoweredSound(std::shared_ptr<SoundFeed> feed, CellLevels depths, bool loops)
      : feed_(std::move(feed)),
        depths_(std::move(depths)),
        loops_(loops),
        envelope_({.attack = 20, .hold = 10, .release = 50}, std::bind_front(&LoweredSound::look_up, this),
                  [](Decibels depth) { return factor_of(-depth); }) {}

  void read(SampleNumber first, std::span<StereoSample> samples) override {
    feed_->read(first, samples);
    envelope_.apply(first, samples);
  }

  /// The depths that would bring each cell's peak down to a level.
  CellLevels depths_for(const CellLevels& peaks, Decibels level) {
    CellLevels deeper = depths_;
    const double highest = factor_of(level);
    for (std::size_t cell = 0; cell < peaks.size(); ++cell) {
      if (peaks[cell] <= highest) continue;
      const Decibels now = envelope_.depth_at(static_cast<Tick>(cell) * ticks_per_cell + ticks_per_cell / 2);
      deeper[cell] = static_cast<float>(now + decibels_of(peaks[cell]) - level);
    }
    return deeper;
  }

 private:
  void look_up(Tick tick, std::span<float> depths) const {
    const Tick length = std::ssize(depths_) * ticks_per_cell;
    for (float& depth : depths) {
      const Tick within = loops_ ? tick - multiple_below(tick, length) : tick;
      if (within >= 0 && within < length) depth = depths_[static_cast<std::size_t>(within / ticks_per_cell)];
      ++tick;
    }
  }

  std::shared_ptr<SoundFeed> feed_;
  CellLevels depths_;
  bool loops_;
  DipEnvelope envelope_;
};

bool comes_near_ceiling(SoundFeed& feed, SampleNumber length) {
  constexpr float safe =
      0.2F;  // 13 dB under it: more than a codec and the peaks between samples add together
  std::vector<StereoSample> samples(sound_rate / 10);
  for (SampleNumber first = 0; first < length; first += std::ssize(samples)) {
    throw_if_stopped();
    feed.read(first, samples);
    if (sample_peak(samples) > safe) return true;
  }
  return false;
}

TrialEncoding rehearse(const ClipSettings& settings, std::shared_ptr<SoundFeed> feed, std::size_t cells) {
  EncodedSound sound(settings, std::move(feed));
  TrialEncoding audition(sound.context(), cells);
  sound.finish([&](const AVPacket& packet) { audition.hear(packet, sound.start_of(packet)); });
  return audition;
}

struct Fitting {
  std::shared_ptr<SoundFeed> feed;
  std::optional<Lufs> loudness;  // once decoded
};

Fitting fit_under_ceiling(const ClipSettings& settings, const std::shared_ptr<SoundFeed>& feed, bool loops) {
  constexpr Decibels highest = true_peak_ceiling - 0.02;  // decoders round differently
  const SampleNumber length = first_sample_of(settings.frames, settings.fps);
  CellLevels depths(static_cast<std::size_t>((length + samples_per_cell - 1) / samples_per_cell));
  // Any change gives the codec new errors all over, so each round leaves more room than the last.
  for (Decibels room = 0.2;; room *= 1.4) {
    const auto lowered = std::make_shared<LoweredSound>(feed, depths, loops);
    const TrialEncoding audition = rehearse(settings, lowered, depths.size());
    if (std::ranges::max(audition.peaks()) <= factor_of(highest)) return {lowered, audition.loudness()};
    depths = lowered->depths_for(audition.peaks(), highest - room);
  }
}

}  // namespace

std::shared_ptr<SoundFeed> with_codec_headroom(const ClipSettings& settings) {
  const SampleNumber length = first_sample_of(settings.frames, settings.fps);
  if (!comes_near_ceiling(*settings.sound, length)) return settings.sound;
  const Mastering mastering = settings.sound->mastering();
  Fitting best = fit_under_ceiling(settings, settings.sound, mastering.loops);
  if (!mastering.reached) return best.feed;
  const std::optional<Lufs> loudness = loudness_of(*settings.sound, length);
  if (!loudness) return best.feed;

  // The dips cost a dense mix some loudness. Where that was asked for, it is made up with more limiting.
  constexpr Lufs unnoticed = 0.2;
  constexpr int most_tries = 3;
  constexpr double drive_for_a_unit = 2;  // decibels for each LU, since the limiter takes half of it back
  const auto shortfall = [&](const Fitting& fitting) {
    return *loudness - fitting.loudness.value_or(*loudness);
  };
  LimiterSettings limiter{.shape = brisk_limiting};
  if (mastering.loops) limiter.period = length;
  for (int i = 0; i < most_tries && shortfall(best) > unnoticed; ++i) {
    limiter.gain += drive_for_a_unit * shortfall(best);
    Fitting next = fit_under_ceiling(settings, limited(settings.sound, limiter), mastering.loops);
    if (std::abs(shortfall(next)) >= shortfall(best)) break;
    best = std::move(next);
  }
  return best.feed;
}

}  // namespace fxreel
