#include "stores/store_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fxreel {
namespace {

template <class Item, class Value>
bool is_among(const std::vector<Item>& items, const Value& value) {
  return std::find(items.begin(), items.end(), value) != items.end();
}

RuleVerdict judge_amount(std::string rule, double amount, std::optional<double> least,
                         std::optional<double> most, std::string_view unit) {
  constexpr double slack = 1e-6;  // FFmpeg counts in microseconds
  std::string wanted =
      least ? fmt::format("at least {}", *least) : fmt::format("at most {}", most.value_or(0));
  if (least && most) wanted = fmt::format("{} to {}", *least, *most);
  return {std::move(rule),
          amount >= least.value_or(amount) - slack && amount <= most.value_or(amount) + slack,
          fmt::format("{:g}{}", amount, unit), wanted + std::string(unit)};
}

/// Either the words that are wanted, or those for their opposite.
RuleVerdict judge_fact(std::string rule, bool holds, const std::string& wanted, const std::string& opposite) {
  return {std::move(rule), holds, holds ? wanted : opposite, wanted};
}

class Judgement {
 public:
  Judgement(const TargetChoice& choice, const ClipFacts& clip)
      : choice_(choice), target_(choice.target), clip_(clip) {
    judge_file();
    add({"video tracks", clip.videos.size() == 1, std::to_string(clip.videos.size()), "1"});
    if (!clip.videos.empty()) judge_video(clip.videos.front());
    judge_sound();
  }

  std::vector<RuleVerdict> verdicts() const { return verdicts_; }

 private:
  void add(RuleVerdict verdict) { verdicts_.push_back(std::move(verdict)); }
  bool is_prores() const { return !clip_.videos.empty() && clip_.videos.front().codec == "prores"; }

  void judge_file() {
    add(judge_fact("file", !clip_.damage, "whole", clip_.damage.value_or("")));
    const std::vector<Container> taken = is_prores() ? std::vector{Container::mov} : target_.containers;
    add({"container", is_among(taken, from_name<Container>(clip_.container)), clip_.container,
         listed_names(taken)});
    if (target_.min_seconds || target_.max_seconds) add(judge_length(target_, clip_.length));
    if (target_.max_megabytes)
      add(judge_amount("file size", static_cast<double>(clip_.bytes) / 1e6, {}, target_.max_megabytes,
                       " MB"));
    if (target_.index_first) add(judge_fact("index", clip_.index_first, "at the front", "not at the front"));
    if (!target_.edit_lists) add(judge_fact("edit lists", !clip_.edit_lists, "none", "some"));
    add(judge_fact("tracks", clip_.all_enabled, "all enabled", "one is disabled"));
  }

  void judge_video(const VideoFacts& video) {
    std::vector<VideoCodec> codecs = target_.codecs;
    std::ranges::replace(codecs, VideoCodec::h264_nvenc, VideoCodec::h264);
    codecs.erase(std::unique(codecs.begin(), codecs.end()), codecs.end());
    add({"video codec", is_among(codecs, from_name<VideoCodec>(video.codec)), video.codec,
         listed_names(codecs)});
    if (video.codec == "h264") judge_h264(video);
    if (is_prores()) add({"profile", video.profile == "HQ", video.profile, "HQ"});
    add(judge_size(choice_, video.size));
    add(judge_fact("pixels", video.square_pixels, "square", "not square"));
    add(judge_fact("scan", video.progressive, "progressive", "interlaced"));
    add(judge_frame_rate(target_, video.fps));
    if (target_.bt709) add(judge_fact("colour", video.bt709, "BT.709", "not tagged BT.709"));
  }

  void judge_h264(const VideoFacts& video) {
    const std::vector<std::string> up_to_high{"Constrained Baseline", "Baseline", "Main", "High"};
    add({"profile", target_.high_profile ? video.profile == "High" : is_among(up_to_high, video.profile),
         video.profile, target_.high_profile ? "High" : "up to High"});
    if (target_.max_level) {
      add({"level", video.level > 0 && video.level < *target_.max_level + 0.01,
           fmt::format("{:.1f}", video.level), fmt::format("at most {:.1f}", *target_.max_level)});
    }
    if (target_.min_mbps || target_.max_mbps) {
      add(judge_amount("bit rate", std::round(video.bit_rate / 1e4) / 100, target_.min_mbps, target_.max_mbps,
                       " Mbit/s"));
    }
    if (target_.b_frames)
      add(judge_amount("B-frames", video.most_b_frames, {}, *target_.b_frames, " in a row"));
    if (const std::optional<int> interval = keyframe_interval(target_, video.fps)) {
      add(judge_amount("GOP length", video.longest_gop, {}, *interval, " frames"));
      add(judge_fact("GOP", video.closed_gops, "closed", "open"));
    }
  }

  void judge_sound() {
    const std::vector<SoundFacts>& tracks = clip_.sounds;
    std::vector<std::string> layouts;
    layouts.reserve(tracks.size());
    for (const SoundFacts& track : tracks)
      layouts.push_back(counted(static_cast<std::size_t>(track.channels), "channel"));
    if (target_.needs_sound) {
      const auto has = [&](std::size_t count, int channels) {
        return tracks.size() == count && std::ranges::all_of(tracks, [=](const SoundFacts& track) {
                 return track.channels == channels;
               });
      };
      add({"audio tracks", has(1, 2) || has(2, 1), tracks.empty() ? "none" : listed(layouts, "and"),
           "one stereo or two mono"});
    }
    std::vector<std::string> rates;
    for (const int rate : target_.sound_rates) rates.push_back(std::to_string(rate));
    for (const SoundFacts& track : tracks) {
      add({"audio codec", track.codec == "aac" || (is_prores() && track.codec.starts_with("pcm_s")),
           track.codec, is_prores() ? "pcm or aac" : "aac"});
      if (rates.empty()) continue;
      add({"sample rate", is_among(target_.sound_rates, track.rate), fmt::format("{} Hz", track.rate),
           listed(rates) + " Hz"});
    }
  }

  const TargetChoice& choice_;
  const StoreTarget& target_;
  const ClipFacts& clip_;
  std::vector<RuleVerdict> verdicts_;
};

}  // namespace

std::vector<RuleVerdict> judge_clip(const TargetChoice& choice, const ClipFacts& clip) {
  return Judgement(choice, clip).verdicts();
}

RuleVerdict judge_size(const TargetChoice& choice, PixelSize size) {
  const std::vector<PixelSize> sizes = choice.sizes();
  bool passed = is_among(sizes, size);
  std::vector<std::string> wanted;
  wanted.reserve(sizes.size());
  for (const PixelSize each : sizes) wanted.push_back(to_string(each));
  const bool smaller =
      size.height > 0 && size.width <= sizes.front().width && size.height <= sizes.front().height;
  for (const Vec2 shape : choice.target.other_shapes) {
    wanted.push_back(fmt::format("a smaller {}:{}", shape.x, shape.y));
    if (smaller && std::abs(size.width - size.height * shape.x / shape.y) < 2) passed = true;
  }
  return {"size", passed, to_string(size), listed(wanted)};
}

RuleVerdict judge_frame_rate(const StoreTarget& target, double fps) {
  const RateRule rule = target.rate_rule();
  return {"frame rate", fps > 0 && rule.allows(fps), fmt::format("{:.5g} fps", fps), rule.words()};
}

RuleVerdict judge_length(const StoreTarget& target, Seconds length) {
  return judge_amount("length", length, target.min_seconds, target.max_seconds, " s");
}

std::optional<int> keyframe_interval(const StoreTarget& target, double fps) {
  if (!target.keyframe_seconds) return std::nullopt;
  return static_cast<int>(std::clamp(std::ceil(*target.keyframe_seconds * fps - 0.01), 1.0, 1e6));
}

}  // namespace fxreel
