#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/scratch.hpp"

// Clips, read back by FFmpeg's own tools and by libwebp.

namespace fxreel::test {

/// What ffprobe shows, a line for each stream or packet.
std::string probe_clip(const Scratch& scratch, std::string_view entries, std::string_view file,
                       std::string_view options = "");
/// The first number of each such line.
std::vector<double> probe_numbers(const Scratch& scratch, std::string_view entries, std::string_view file,
                                  std::string_view options = "");

/// Splits RGBA bytes.
std::vector<Image> raw_frames(std::string_view bytes, PixelSize size);
/// With straight alpha.
std::vector<Image> decode_clip(const Scratch& scratch, const std::string& file, PixelSize size);
/// When each frame of a WebP ends, in milliseconds.
std::vector<int> webp_frame_ends(const std::string& bytes);

}  // namespace fxreel::test
