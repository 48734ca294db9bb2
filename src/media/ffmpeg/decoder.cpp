#include "media/ffmpeg/decoder.hpp"

extern "C" {
#include <libavformat/avformat.h>
}

#include <algorithm>
#include <new>

#include "base/limits.hpp"
#include "media/ffmpeg/media_input.hpp"

namespace fxreel {

Decoder new_decoder(const AVStream& stream, std::string_view headers) {
  Decoder decoder(allocated(avcodec_alloc_context3(decoder_for(stream))));
  if (avcodec_parameters_to_context(decoder.get(), stream.codecpar) < 0) throw std::bad_alloc();
  decoder->pkt_timebase = stream.time_base;
  decoder->flags |= AV_CODEC_FLAG_BITEXACT;
  decoder->max_pixels = limits::image_pixels;
  if (!headers.empty()) {
    av_freep(&decoder->extradata);
    decoder->extradata =
        static_cast<std::uint8_t*>(allocated(av_mallocz(headers.size() + AV_INPUT_BUFFER_PADDING_SIZE)));
    decoder->extradata_size = static_cast<int>(headers.size());
    std::ranges::copy(headers, decoder->extradata);
  }
  return decoder;
}

std::string_view new_headers_in(const AVPacket& packet) {
  std::size_t size = 0;
  const std::uint8_t* bytes = av_packet_get_side_data(&packet, AV_PKT_DATA_NEW_EXTRADATA, &size);
  return {reinterpret_cast<const char*>(bytes), size};
}

}  // namespace fxreel
