#include "media/footage/sound_reader.hpp"

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswresample/swresample.h>
}

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <vector>

#include "base/handle.hpp"
#include "media/ffmpeg/ffmpeg_messages.hpp"
#include "media/footage/sound_indexer.hpp"
#include "media/footage/stereo_fold.hpp"
#include "media/footage/stream_reader.hpp"

namespace fxreel {
namespace {

/// One pass through a stream of sound, a decoded frame at a time.
class SoundPass {
 public:
  SoundPass(const MediaIndex& file, const SoundIndex& sound)
      : file_(file), sound_(sound), stream_(file, sound.stream), tags_(stream_.stream()) {
    stream_.restart_decoder();
  }

  /// The samples before this one are gone.
  SampleNumber passed() const { return passed_; }

  /// Leaves those alone that the stream has no sound for.
  void add_to(SampleNumber first, std::span<StereoSample> samples) {
    const SampleNumber end = first + std::ssize(samples);
    do {
      const SampleNumber from = std::max({first, piece_first_, passed_});
      const SampleNumber to = std::min(end, piece_end());
      for (SampleNumber n = from; n < to; ++n) {
        const StereoSample& heard = piece_[static_cast<std::size_t>(n - piece_first_)];
        StereoSample& sum = samples[static_cast<std::size_t>(n - first)];
        sum = {sum.left + heard.left, sum.right + heard.right};
      }
    } while (piece_end() < end && next_piece());
  }

 private:
  SampleNumber piece_end() const { return piece_first_ + std::ssize(piece_); }

  void check(int result, const FfmpegMessages& messages) const {
    if (result < 0) report_damage(file_, std::max(0.0, time_), messages.explain(result));
  }

  bool next_piece() {
    if (is_over_) return false;
    if (!piece_.empty()) passed_ = std::max(passed_, piece_end());
    is_over_ = !decode();
    piece_first_ = is_started_ ? piece_end() : 0;
    piece_.clear();
    if (!is_over_) {
      follow_stamp();
      time_ += static_cast<double>(frame_->nb_samples) / std::max(1, frame_->sample_rate);
      fit_resampler();
    }
    if (resampler_) resample();
    return true;
  }

  bool decode() {
    const FfmpegMessages messages;
    for (;;) {
      int result = avcodec_receive_frame(&stream_.decoder(), frame_.get());
      if (result >= 0 || result == AVERROR_EOF) return result >= 0;
      if (result == AVERROR(EAGAIN)) {
        const bool has_more = packets_ < sound_.packets;
        if (has_more) read_packet(messages);
        ++packets_;
        result = avcodec_send_packet(&stream_.decoder(), has_more ? &stream_.packet() : nullptr);
        if (!has_more && result < 0) return false;
      }
      // Tags and the halves of frames at either end of a recording are common, and hold no sound.
      const bool is_at_an_end = packets_ <= 2 || packets_ >= sound_.packets ||
                                sound_.shifts.contains(packets_) || sound_.shifts.contains(packets_ - 1);
      if (!is_at_an_end || (result < 0 && ++errors_ > 8)) check(result, messages);
    }
  }

  void read_packet(const FfmpegMessages& messages) {
    AVPacket& packet = stream_.packet();
    do {
      check(stream_.read_packet(), messages);
    } while (!tags_.holds_sound(packet));
    if (const auto splice = sound_.shifts.find(packets_); splice != sound_.shifts.end()) {
      shift_ = std::llround(std::clamp(splice->second / av_q2d(stream_.stream().time_base), -1e18, 1e18));
      errors_ = 0;
      is_in_step_ = false;
    }
    if (packet.pts != AV_NOPTS_VALUE) packet.pts = av_sat_add64(packet.pts, shift_);
  }

  /// Samples are counted, since stamps are rounded. Only where a recorder has dropped or gained sound do
  /// the stamps bring it back to the picture.
  void follow_stamp() {
    is_started_ = true;
    const bool was_in_step = std::exchange(is_in_step_, true);
    if (!sound_.origin || frame_->pts == AV_NOPTS_VALUE) return;
    const Seconds stamped = static_cast<double>(frame_->pts) * av_q2d(stream_.stream().time_base);
    const Seconds gap = std::clamp(stamped - *sound_.origin, -1e9, 1e9) - time_;
    if (was_in_step && std::abs(gap) < stamp_jitter) return;
    const SampleNumber samples = std::llround(gap * sound_rate);
    piece_first_ += samples;
    time_ += static_cast<double>(samples) / sound_rate;
  }

  void fit_resampler() {
    const std::tuple layout{frame_->format, frame_->sample_rate, frame_->ch_layout.nb_channels};
    if (resampler_ && layout == layout_) return;
    layout_ = layout;
    const FfmpegMessages messages;
    AVChannelLayout stereo{};
    av_channel_layout_default(&stereo, 2);
    AVChannelLayout channels = frame_->ch_layout;
    if (channels.order != AV_CHANNEL_ORDER_NATIVE || channels.nb_channels <= 2)
      av_channel_layout_default(&channels, channels.nb_channels);
    SwrContext* made = nullptr;
    check(swr_alloc_set_opts2(&made, &stereo, AV_SAMPLE_FMT_FLT, sound_rate, &channels,
                              static_cast<AVSampleFormat>(frame_->format), frame_->sample_rate, 0, nullptr),
          messages);
    resampler_.reset(made);
    if (channels.nb_channels > most_sound_channels) check(AVERROR(EINVAL), messages);
    if (channels.nb_channels != 2)
      check(swr_set_matrix(made, stereo_fold(channels).data(), channels.nb_channels), messages);
    check(swr_init(made), messages);
  }

  /// After the last frame, this gives what the filter still holds.
  void resample() {
    const FfmpegMessages messages;
    const int count = is_over_ ? 0 : frame_->nb_samples;
    const int room = swr_get_out_samples(resampler_.get(), count);
    check(room, messages);
    piece_.resize(static_cast<std::size_t>(room) + 1);
    auto* out = reinterpret_cast<std::uint8_t*>(piece_.data());
    std::vector<const std::uint8_t*> planes;
    if (!is_over_) {
      const bool is_planar = av_sample_fmt_is_planar(static_cast<AVSampleFormat>(frame_->format)) != 0;
      planes.assign(frame_->extended_data,
                    frame_->extended_data + (is_planar ? frame_->ch_layout.nb_channels : 1));
    }
    const int made = swr_convert(resampler_.get(), &out, room, is_over_ ? nullptr : planes.data(), count);
    check(made, messages);
    piece_.resize(static_cast<std::size_t>(made));
    // A file of floats can hold anything.
    const auto tame = [](float level) { return std::abs(level) < 1e6F ? level : 0; };
    for (StereoSample& sample : piece_) sample = {tame(sample.left), tame(sample.right)};
  }

  const MediaIndex& file_;
  const SoundIndex& sound_;
  StreamReader stream_;
  TagSkipper tags_;
  Handle<AVFrame, av_frame_free> frame_{allocated(av_frame_alloc())};
  Handle<SwrContext, swr_free> resampler_;
  std::tuple<int, int, int> layout_;  // that the resampler takes
  std::size_t packets_ = 0;
  std::int64_t shift_ = 0;  // ticks
  int errors_ = 0;
  bool is_started_ = false;
  bool is_in_step_ = false;  // with the stamps, since the start or the last splice
  bool is_over_ = false;
  Seconds time_ = 0;  // of the next frame
  std::vector<StereoSample> piece_;
  SampleNumber piece_first_ = std::numeric_limits<SampleNumber>::min();
  SampleNumber passed_ = std::numeric_limits<SampleNumber>::min();
};

/// It never seeks: decoders and the resampler carry state from the start, so only a pass from there
/// gives the same samples every time.
class FileSound final : public SoundFeed {
 public:
  explicit FileSound(ChosenSound source) : source_(std::move(source)), passes_(source_.streams.size()) {}

  void read(SampleNumber first, std::span<StereoSample> samples) override {
    std::ranges::fill(samples, StereoSample{});
    for (std::size_t i = 0; i < passes_.size(); ++i) {
      // A pass that fails is not put back.
      std::unique_ptr<SoundPass> pass = std::move(passes_[i]);
      if (!pass || first < pass->passed())
        pass = std::make_unique<SoundPass>(*source_.file, source_.file->sounds[source_.streams[i]]);
      pass->add_to(first, samples);
      passes_[i] = std::move(pass);
    }
  }

 private:
  ChosenSound source_;
  std::vector<std::unique_ptr<SoundPass>> passes_;  // for each stream
};

}  // namespace

Seconds ChosenSound::length() const {
  Seconds longest = 0;
  for (const std::size_t stream : streams) longest = std::max(longest, file->sounds[stream].length);
  return longest;
}

std::unique_ptr<SoundFeed> open_sound(const ChosenSound& source) {
  return std::make_unique<FileSound>(source);
}

}  // namespace fxreel
