#pragma once

#include <memory>

#include "base/float_image.hpp"
#include "media/encode/clip_format.hpp"
#include "media/encode/debanding.hpp"

struct AVCodecContext;
struct AVFrame;

namespace fxreel {

/// A picture in an encoder's pixel format.
using ClipFrame = std::shared_ptr<AVFrame>;

/// Tells an encoder what its frames will be like. YUV is limited-range BT.709.
void describe_frames(AVCodecContext& encoder, const ClipFormat& format, PixelSize drawn);

/// Its pixels are not yet set.
ClipFrame new_clip_frame(const ClipFormat& format, PixelSize drawn);

/// From straight alpha, for any layout but `indexed`. Any number of threads may call it.
ClipFrame to_clip_frame(const Image& image, const ClipFormat& format, Debanding debanding);
/// The same for a deep layout.
ClipFrame to_clip_frame(const FloatImage& image, const ClipFormat& format);

}  // namespace fxreel
