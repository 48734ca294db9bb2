#pragma once

#include "media/encode/clip_writer.hpp"

namespace fxreel {

/// A GIF that loops, with one palette from all its frames. They wait for it in a nameless file beside the
/// GIF.
std::unique_ptr<ClipWriter> open_gif_writer(const std::filesystem::path& path, const ClipSettings& settings);

}  // namespace fxreel
