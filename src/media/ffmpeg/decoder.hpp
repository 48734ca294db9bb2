#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
}

#include <string_view>

#include "base/handle.hpp"

struct AVStream;

namespace fxreel {

using Decoder = Handle<AVCodecContext, avcodec_free_context>;
using DecodedFrame = Handle<AVFrame, av_frame_free>;

/// For a stream that `decoder_for` accepts; it has yet to be opened. `headers`, if there are any, replace
/// those that the stream starts with.
Decoder new_decoder(const AVStream& stream, std::string_view headers = {});

/// The headers that take effect with this packet, if any do.
std::string_view new_headers_in(const AVPacket& packet);

}  // namespace fxreel
