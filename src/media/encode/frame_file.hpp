#pragma once

#include <optional>
#include <string_view>

#include "base/float_image.hpp"

namespace fxreel {

/// The kinds of file that hold one rendered frame.
enum class FrameFormat { png, deep_png, exr };

constexpr Depth depth_of(FrameFormat format) {
  return format == FrameFormat::png ? Depth::bytes : Depth::floats;
}

struct FrameFacts {
  PixelSize size;
  Transparency transparency = Transparency::opaque;  // whether it has an alpha channel, used or not
  FrameFormat format = FrameFormat::png;
};

/// Nothing unless the file is whole.
std::optional<FrameFacts> frame_facts(std::string_view bytes);

/// For a format that is deep. Throws an input `Failure` whose message is the bare reason.
FloatImage decode_deep_frame(std::string_view bytes);

}  // namespace fxreel
