#pragma once

#include "media/encode/clip_writer.hpp"

namespace fxreel {

/// An animated WebP that loops. It takes libwebp's quality, method, lossless, alpha_quality and
/// alpha_filtering.
std::unique_ptr<ClipWriter> open_webp_writer(const std::filesystem::path& path, const ClipSettings& settings);

}  // namespace fxreel
