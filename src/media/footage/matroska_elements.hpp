#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "media/footage/aperture.hpp"

namespace fxreel {

/// What the layout of a Matroska or WebM file tells, and FFmpeg does not.
struct MatroskaElements {
  std::optional<std::int64_t> broken_at;  // the first byte that is missing or makes no sense
  std::vector<Aperture> apertures;        // of each video track
};

MatroskaElements read_matroska_elements(const std::filesystem::path& path);

}  // namespace fxreel
