#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/image.hpp"
#include "base/units.hpp"

namespace fxreel {

/// Codecs and profiles go by FFmpeg's names.
struct VideoFacts {
  std::string codec;
  std::string profile;
  double level = 0;  // as H.264 counts
  PixelSize size;    // as shown, after any rotation
  bool square_pixels = true;
  bool progressive = true;
  bool bt709 = false;
  double fps = 0;       // on average
  double bit_rate = 0;  // bits a second, on average
  int longest_gop = 0;  // frames
  int most_b_frames = 0;
  bool closed_gops = true;
};

struct SoundFacts {
  std::string codec;
  int channels = 0;
  int rate = 0;
};

struct ClipFacts {
  std::string container;
  std::uintmax_t bytes = 0;
  Seconds length = 0;  // the longest that the container or any track claims
  std::optional<std::string> damage;
  bool index_first = false;
  bool edit_lists = false;
  bool all_enabled = true;
  std::vector<VideoFacts> videos;
  std::vector<SoundFacts> sounds;
};

/// Reads every packet of a local file, but decodes only the first few. Throws an input `Failure`.
ClipFacts read_clip_facts(const std::filesystem::path& path);

}  // namespace fxreel
