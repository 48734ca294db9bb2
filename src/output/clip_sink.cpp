#include "output/clip_sink.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/failure.hpp"
#include "base/names.hpp"
#include "base/request_field.hpp"
#include "media/encode/clip_writer.hpp"
#include "stores/store_settings.hpp"

namespace fxreel {
namespace {

class ClipSink final : public Sink {
 public:
  ClipSink(std::unique_ptr<ClipWriter> writer, Depth depth) : writer_(std::move(writer)), depth_(depth) {}
  Depth depth() const override { return depth_; }
  Delivery prepare_floats(FrameNumber /*frame*/, const FloatImage& image) override {
    return writer_->prepare_floats(image);
  }
  Delivery prepare(FrameNumber /*frame*/, const Image& image) override { return writer_->prepare(image); }
  void commit() override { writer_->commit(); }

 private:
  std::unique_ptr<ClipWriter> writer_;
  Depth depth_;
};

/// A feed cut wherever frames are skipped.
class CutSound final : public SoundFeed {
 public:
  CutSound(std::unique_ptr<SoundFeed> whole, const FrameList& frames, FrameRate fps)
      : whole_(std::move(whole)) {
    for (std::size_t i = 0; i < frames.size(); ++i) {
      if (i == 0 || frames[i] != frames[i - 1] + 1)
        cuts_.push_back({first_sample_of(static_cast<FrameNumber>(i), fps), first_sample_of(frames[i], fps)});
    }
  }

  void read(SampleNumber first, std::span<StereoSample> samples) override {
    while (!samples.empty()) {
      const auto next = std::ranges::upper_bound(cuts_.begin() + 1, cuts_.end(), first, {}, &Cut::at);
      const Cut& cut = *std::prev(next);
      const SampleNumber count =
          std::min(std::ssize(samples), next != cuts_.end() ? next->at - first : std::ssize(samples));
      whole_->read(cut.from + first - cut.at, samples.first(static_cast<std::size_t>(count)));
      samples = samples.subspan(static_cast<std::size_t>(count));
      first += count;
    }
  }
  Mastering mastering() override { return whole_->mastering(); }

 private:
  struct Cut {
    SampleNumber at;    // in the clip
    SampleNumber from;  // in the whole
  };

  std::unique_ptr<SoundFeed> whole_;
  std::vector<Cut> cuts_;
};

void check_format_limits(const ClipSettings& settings) {
  const CodecTraits& codec = traits_of(settings.format.codec);
  const PixelSize size = settings.format.written_size(settings.size);
  if (std::min(size.width, size.height) < codec.smallest_side ||
      std::max(size.width, size.height) > codec.largest_side) {
    throw Failure(Fault::usage, fmt::format("{} takes sides from {} to {} pixels, not {}", codec.title,
                                            codec.smallest_side, codec.largest_side, to_string(size)));
  }
  if (const auto most = traits_of(settings.format.container).most_fps;
      most && settings.fps.per_second() > *most) {
    throw Failure(Fault::usage, fmt::format("{} takes at most {} fps, not {}", codec.title, *most,
                                            to_string(settings.fps)));
  }
  if (settings.format.codec == VideoCodec::raw && !settings.options.empty())
    throw Failure(Fault::usage, fmt::format("raw frames take no {}", field::codec_option));
}

ClipSettings settings_for_request(const ClipRequest& request) {
  const std::optional<Container> container = container_named_by(request.name);
  if (!container) throw Failure(Fault::usage, "name an " + listed(clip_endings()));
  ClipSettings settings{
      .format = request.target
                    ? format_for_store(*request.target, *container, request.codec, request.transparency)
                    : ClipFormat::choose(*container, request.codec, request.transparency),
      .size = request.size,
      .fps = request.fps,
      .frames = static_cast<FrameNumber>(request.frames),
      .effort = request.effort,
      .threads = request.threads,
      .options = request.options,
      .sound = traits_of(*container).sound ? request.sound : nullptr,
      .captions = traits_of(*container).captions && !request.target ? request.captions : CaptionTrack(),
      .shared = request.shared};
  if (request.bits) {
    settings.format = settings.format.with_bits(*request.bits);
  } else if (request.depth == Depth::floats && settings.format.codec == VideoCodec::hevc) {
    settings.format = settings.format.with_bits(10);
  }
  check_format_limits(settings);
  if (request.target) fit_to_store(settings, *request.target, request.name);
  return settings;
}

}  // namespace

ClipSettings plan_clip(const ClipRequest& request) {
  try {
    return settings_for_request(request);
  } catch (const Failure& refusal) {
    throw Failure(refusal.fault(), fmt::format("{} {}: {}", field::output, request.name, refusal.what()));
  }
}

std::unique_ptr<Sink> open_clip_sink(const ClipRequest& request) {
  const ClipSettings settings = plan_clip(request);
  return std::make_unique<ClipSink>(traits_of(settings.format.container).open(request.name, settings),
                                    settings.format.is_deep() ? request.depth : Depth::bytes);
}

std::shared_ptr<SoundFeed> sound_of_frames(std::unique_ptr<SoundFeed> whole, const FrameList& frames,
                                           FrameRate fps) {
  if (!whole || frames.empty()) return nullptr;
  return std::make_shared<CutSound>(std::move(whole), frames, fps);
}

CaptionTrack captions_of_frames(const CaptionTrack& whole, const FrameList& frames, FrameRate fps) {
  CaptionTrack track{{}, whole.language};
  for (auto first = frames.begin(); first != frames.end() && !whole.captions.empty();) {
    const auto gap =
        std::adjacent_find(first, frames.end(), [](FrameNumber a, FrameNumber b) { return b != a + 1; });
    const auto end = gap == frames.end() ? gap : gap + 1;
    const Seconds from = fps.time_of(*first).seconds;
    const Seconds to = fps.time_of(*(end - 1) + 1).seconds;
    const Seconds skipped = from - fps.time_of(first - frames.begin()).seconds;
    for (auto caption = std::ranges::upper_bound(whole.captions, from, {}, &Caption::end);
         caption != whole.captions.end() && caption->start < to; ++caption)
      track.captions.push_back(
          {std::max(caption->start, from) - skipped, std::min(caption->end, to) - skipped, caption->text});
    first = end;
  }
  return track;
}

}  // namespace fxreel
