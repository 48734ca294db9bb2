#pragma once

#include "media/clip_writer.hpp"

namespace fxreel {

/// An animated WebP that loops. Its options are `quality` (0 to 100), `method` (0 to 6) and `lossless` (0 or 1).
std::unique_ptr<ClipWriter> open_webp_writer(const std::filesystem::path& path, const ClipSettings& settings);

}  // namespace fxreel
