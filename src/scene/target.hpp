#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "media/encode/clip_format.hpp"
#include "param/table.hpp"
#include "scene/devices.hpp"
#include "scene/rate_rule.hpp"

namespace fxreel {

/// What a store takes, and how we encode for it. A rule that is left out does not apply.
struct StoreTarget {
  void describe(Table& table);
  void check(Findings& findings) const;

  PixelSize pixels() const { return {size.at(0), size.at(1)}; }
  RateRule rate_rule() const { return {name, max_fps, frame_rates}; }
  /// Its screen. It answers to the names of the target and its family, so that their variants apply.
  Device as_device() const;

  std::string name;
  std::vector<std::string> family;  // those that it is like, the most general first
  std::string description;
  std::string dated;
  std::vector<std::string> unconfirmed;  // keys

  std::vector<int> size;  // empty for a mere family
  bool turns = true;
  std::vector<Vec2> other_shapes;
  std::optional<std::string> safe_area;  // a device's name
  std::vector<FrameRate> frame_rates;
  std::optional<double> max_fps;
  std::optional<Seconds> min_seconds;
  std::optional<Seconds> max_seconds;
  std::optional<double> max_megabytes;

  std::vector<Container> containers{Container::mp4};
  std::vector<VideoCodec> codecs{VideoCodec::h264};
  bool index_first = false;
  bool edit_lists = true;
  bool bt709 = false;

  // H.264 only.
  bool high_profile = false;
  std::optional<double> level;
  std::optional<double> max_level;
  std::optional<double> mbps;
  std::optional<double> mbps_above_30_fps;
  std::optional<double> min_mbps;
  std::optional<double> max_mbps;
  std::optional<int> b_frames;
  std::optional<Seconds> keyframe_seconds;

  bool needs_sound = false;
  std::optional<int> sound_kbps;
  std::vector<int> sound_rates;
};

/// What `--target NAME[:ORIENTATION]` asks for.
struct TargetChoice {
  /// For file names: "steam", or "app-store-ipad-portrait".
  std::string label() const;
  /// Those that a clip may have: one, or both ways round.
  std::vector<PixelSize> sizes() const;

  StoreTarget target;
  std::optional<Orientation> orientation;
  std::optional<std::filesystem::path> file;  // the user's, if one was laid over the built-in targets
};

}  // namespace fxreel
