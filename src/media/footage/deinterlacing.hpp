#pragma once

#include "media/ffmpeg/decoder.hpp"
#include "media/footage/media_index.hpp"

namespace fxreel {

/// As the decoder found it.
Scan scan_of(const AVFrame& frame);

/// One field of an interlaced frame as a whole picture, by FFmpeg's yadif. It depends only on these frames;
/// a neighbour may be null. Throws an input `Failure` whose message is the bare reason.
DecodedFrame deinterlaced(const AVFrame* before, const AVFrame& frame, const AVFrame* after, Scan scan,
                          VideoField field);

}  // namespace fxreel
