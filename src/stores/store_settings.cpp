#include "stores/store_settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/names.hpp"
#include "base/request_field.hpp"
#include "stores/store_rules.hpp"

namespace fxreel {
namespace {

class Silence final : public SoundFeed {
 public:
  void read(SampleNumber /*first*/, std::span<StereoSample> samples) override {
    std::ranges::fill(samples, StereoSample{});
  }
};

[[noreturn]] void refuse_for_store(const StoreTarget& target, std::string_view wanted,
                                   std::string_view found) {
  throw Failure(Fault::usage, fmt::format("{} takes {}, not {}", target.name, wanted, found));
}

void refuse_unless_kept(const StoreTarget& target, const RuleVerdict& verdict) {
  if (!verdict.passed) refuse_for_store(target, verdict.wanted, verdict.found);
}

template <NamedEnum Enum>
void check_listed(const StoreTarget& target, const std::vector<Enum>& taken, Enum found) {
  if (std::ranges::find(taken, found) == taken.end())
    refuse_for_store(target, listed_names(taken), name_of(found));
}

void check_codec_options(const StoreTarget& target, const std::vector<CodecOption>& options) {
  constexpr std::array<std::string_view, 11> fixed{
      "b", "crf", "qp", "cq", "rc", "minrate", "maxrate", "bufsize", "profile", "level", "bits_per_mb"};
  for (const CodecOption& option : options) {
    if (std::ranges::find(fixed, option.key) != fixed.end() || (option.key == "bf" && target.b_frames) ||
        (option.key == "g" && target.keyframe_seconds)) {
      throw Failure(Fault::usage, fmt::format("{} {} contradicts {} {}; a {} can "
                                              "change the target",
                                              field::codec_option, option.key, field::target, target.name,
                                              field::target_file));
    }
  }
}

StoreSettings store_settings_of(const StoreTarget& target, FrameRate fps) {
  StoreSettings store{.padded = target.min_mbps.has_value(),
                      .level = target.level ? target.level : target.max_level,
                      .b_frames = target.b_frames,
                      .keyframe_interval = keyframe_interval(target, fps.per_second()),
                      .longest = target.max_seconds,
                      .edit_lists = target.edit_lists};
  const bool fast = fps.per_second() > 30 && target.mbps_above_30_fps;
  if (const auto mbps = fast ? target.mbps_above_30_fps : target.mbps)
    store.bit_rate = std::llround(*mbps * 1e6);
  if (target.sound_kbps) store.sound_bit_rate = *target.sound_kbps * 1000;
  return store;
}

/// The most that the encoder will spend, if that is known.
void check_file_size(const StoreTarget& target, const ClipSettings& settings) {
  const bool prores = settings.format.is_prores();
  if (!target.max_megabytes || !(prores || settings.store->bit_rate)) return;
  const int macroblocks = (settings.size.width + 15) / 16 * ((settings.size.height + 15) / 16);
  // The sound's rate is added to each. ProRes 422 HQ has 950 bits for a macroblock.
  const double bit_rate =
      prores ? 950.0 * macroblocks * settings.fps.per_second() + 48.0 * sound_rate
             : static_cast<double>(*settings.store->bit_rate + settings.store->sound_bit_rate.value_or(0));
  const Seconds fits = *target.max_megabytes * 8e6 / bit_rate;
  if (const Seconds length = settings.fps.time_of(settings.frames).seconds; length > fits) {
    refuse_for_store(target,
                     fmt::format("at most {} MB, which is {:.1f} s of this {}", *target.max_megabytes, fits,
                                 traits_of(settings.format.codec).title),
                     fmt::format("{:g} s", length));
  }
}

}  // namespace

ClipFormat format_for_store(const TargetChoice& choice, Container container, std::optional<VideoCodec> codec,
                            Transparency transparency) {
  const StoreTarget& target = choice.target;
  check_listed(target, target.containers, container);
  if (codec) check_listed(target, target.codecs, *codec);
  check_opaque(target, transparency);
  return ClipFormat::choose(container, codec.value_or(target.codecs.front()), transparency);
}

void fit_to_store(ClipSettings& settings, const TargetChoice& choice, const std::string& file_name) {
  const StoreTarget& target = choice.target;
  refuse_unless_kept(target, judge_size(choice, settings.size));
  refuse_unless_kept(target, judge_frame_rate(target, settings.fps.per_second()));
  check_length(target, settings.frames, settings.fps);
  check_codec_options(target, settings.options);
  settings.store = store_settings_of(target, settings.fps);
  check_file_size(target, settings);
  if (!settings.sound) settings.sound = std::make_shared<Silence>();
  const Fault fault = settings.options.empty() ? Fault::host : Fault::usage;
  settings.vet = [choice, file_name, fault](const std::filesystem::path& finished) {
    for (const RuleVerdict& verdict : judge_clip(choice, read_clip_facts(finished))) {
      if (verdict.passed) continue;
      throw Failure(fault,
                    fmt::format("{} was not written: for its {}, {} takes {}, and the encoder gave {}",
                                file_name, verdict.rule, choice.target.name, verdict.wanted, verdict.found));
    }
  };
}

void check_opaque(const StoreTarget& target, Transparency transparency) {
  if (transparency == Transparency::opaque) return;
  throw Failure(Fault::usage,
                fmt::format("{} takes no alpha, and the background is transparent; add {} background=black",
                            target.name, field::set));
}

void check_length(const StoreTarget& target, FrameNumber frames, FrameRate fps) {
  refuse_unless_kept(target, judge_length(target, fps.time_of(frames).seconds));
}

FrameNumber frames_for_store(const StoreTarget& target, Seconds duration, FrameRate fps) {
  const FrameNumber frames = fps.frames_before({duration});
  const Seconds most = target.max_seconds.value_or(limits::seconds);
  return frames > 1 && duration <= most && fps.time_of(frames).seconds > most ? frames - 1 : frames;
}

}  // namespace fxreel
