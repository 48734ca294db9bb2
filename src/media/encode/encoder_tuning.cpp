#include "media/encode/encoder_tuning.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace fxreel {
namespace {

struct Tuning {
  std::vector<CodecOption> general;
  std::vector<CodecOption> constant_quality;  // would silently override a bit rate
  std::optional<CodecOption> parameters;      // the library's own list, to which the user's is added
};

Tuning tuning_for(const ClipSettings& settings) {
  const auto by_effort = [&settings](const char* quickest, const char* balanced, const char* best) {
    return std::array{quickest, balanced, best}.at(static_cast<std::size_t>(settings.effort));
  };
  const CodecOption preset{"preset", by_effort("ultrafast", "medium", "slow")};
  switch (settings.format.codec) {
    case VideoCodec::h264: return {{preset}, {{"crf", by_effort("23", "16", "12")}}};
    case VideoCodec::hevc:
      // x265 prints by itself, and starts a thread for each of the host's cores.
      return {{preset},
              {{"crf", by_effort("26", "18", "14")}},
              CodecOption{"x265-params",
                          fmt::format("log-level=none:pools={}:frame-threads={}",
                                      settings.threads > 1 ? std::to_string(settings.threads) : "none",
                                      std::clamp(settings.threads / 2, 1, 5))}};
    case VideoCodec::vp9:
      return {{{"deadline", by_effort("realtime", "good", "good")},
               {"cpu-used", by_effort("8", "4", "2")},
               {"row-mt", "1"}},
              {{"crf", by_effort("32", "16", "10")}, {"b", "0"}}};
    case VideoCodec::prores:
    case VideoCodec::prores_4444:
      // A fixed quantiser of 8, 3 or 2, times 118, is several times as fast as a search for the profile's
      // rate.
      return {{{"profile", settings.format.codec == VideoCodec::prores ? "hq" : "4444"}, {"vendor", "apl0"}},
              {{"global_quality", by_effort("944", "354", "236")}}};
    case VideoCodec::ffv1: return {{{"g", "1"}}};
    case VideoCodec::h264_nvenc:
    case VideoCodec::hevc_nvenc:
      return {{{"preset", by_effort("p1", "p5", "p7")}},
              {{"rc", "vbr"}, {"cq", by_effort("26", "19", "15")}, {"b", "0"}}};
    case VideoCodec::gif:
      // Whole frames, since a clear pixel cannot also stand for an unchanged one.
      if (settings.format.transparency == Transparency::opaque) return {};
      return {{{"gifflags", "0"}}};
    case VideoCodec::apng: return {{{"pred", "up"}, {"compression_level", by_effort("1", "4", "9")}}};
    default: return {};
  }
}

void tune_h264_for(const StoreSettings& store, Tuning& tuning) {
  std::vector<CodecOption>& options = tuning.general;
  options.push_back({"profile", "high"});
  if (store.level) options.push_back({"level", fmt::format("{:.1f}", *store.level)});
  if (store.b_frames) options.push_back({"bf", std::to_string(*store.b_frames)});
  if (store.keyframe_interval) options.push_back({"g", std::to_string(*store.keyframe_interval)});
  if (!store.bit_rate) return;
  const std::string rate = std::to_string(*store.bit_rate);
  options.push_back({"b", rate});
  if (!store.padded) return;
  // The buffer holds one second and starts full, so the whole is at least the rate and at most a second more.
  for (const char* key : {"maxrate", "bufsize", "rc_init_occupancy"}) options.push_back({key, rate});
  tuning.parameters = {"x264-params", "filler=1"};
}

}  // namespace

std::vector<CodecOption> encoder_options(const ClipSettings& settings) {
  Tuning tuning = tuning_for(settings);
  const bool prores = settings.format.is_prores();
  // x264's own 40 or 50 frames would take more memory than all the rest of a render. A user's preset stays
  // whole.
  const auto is_preset = [](const CodecOption& option) { return option.key == "preset"; };
  if (settings.format.codec == VideoCodec::h264 && settings.effort != Effort::quickest &&
      std::ranges::none_of(settings.options, is_preset))
    tuning.general.push_back({"rc-lookahead", "15"});
  if (settings.store && !prores) tune_h264_for(*settings.store, tuning);

  const auto sets_rate = [](const CodecOption& option) {
    return option.key == "b" || option.key == "qp" || option.key == "bits_per_mb" || option.key == "lossless";
  };
  const bool store_sets_rate = settings.store && (prores || settings.store->bit_rate);
  std::vector<CodecOption> options = tuning.general;
  if (!store_sets_rate && std::ranges::none_of(settings.options, sets_rate))
    options.insert(options.end(), tuning.constant_quality.begin(), tuning.constant_quality.end());
  for (const CodecOption& option : settings.options) {
    if (tuning.parameters && option.key == tuning.parameters->key) {
      tuning.parameters->value += ':' + option.value;
    } else {
      options.push_back(option);
    }
  }
  if (tuning.parameters) options.push_back(*tuning.parameters);
  return options;
}

}  // namespace fxreel
