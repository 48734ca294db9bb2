#include "media/image_reader.hpp"

extern "C" {
#include <libavcodec/avcodec.h>
}
#include <fmt/core.h>

#include <cstring>

#include "base/failure.hpp"
#include "base/files.hpp"
#include "base/handle.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "media/ffmpeg_messages.hpp"
#include "media/frame_pixels.hpp"
#include "media/tiff_reader.hpp"

namespace fxreel {
namespace {

using namespace std::string_view_literals;

[[noreturn]] void refuse(const std::string& reason) { throw Failure(Fault::input, reason); }

/// A bare decoder on bytes in memory: with no demuxer, nothing in a file can name another.
Image decode_with(AVCodecID id, std::string_view format, std::string_view bytes) {
  const FfmpegMessages messages;
  const AVCodec* codec = avcodec_find_decoder(id);
  if (codec == nullptr) refuse(fmt::format("this host's FFmpeg cannot read {}", format));
  const Handle<AVCodecContext, avcodec_free_context> decoder(allocated(avcodec_alloc_context3(codec)));
  decoder->err_recognition = AV_EF_EXPLODE | AV_EF_CRCCHECK;
  decoder->max_pixels = limits::image_pixels;
  decoder->flags |= AV_CODEC_FLAG_BITEXACT;
  const Handle<AVPacket, av_packet_free> packet(allocated(av_packet_alloc()));
  const Handle<AVFrame, av_frame_free> frame(allocated(av_frame_alloc()));
  const auto check = [&](int result) {
    if (result >= 0) return;
    if (messages.text().find("Picture size") != std::string::npos) {
      refuse(fmt::format("it is too large; the limit is {} pixels", limits::image_pixels));
    }
    refuse(fmt::format("it is a damaged or unsupported {} ({})", format, messages.explain(result)));
  };
  check(avcodec_open2(decoder.get(), codec, nullptr));
  check(av_new_packet(packet.get(), static_cast<int>(bytes.size())));
  std::memcpy(packet->data, bytes.data(), bytes.size());
  check(avcodec_send_packet(decoder.get(), packet.get()));
  check(avcodec_receive_frame(decoder.get(), frame.get()));

  const AVDictionaryEntry* exif = av_dict_get(frame->metadata, "Orientation", nullptr, 0);
  return upright(pixels_of(*frame),
                 static_cast<int>(exif != nullptr ? parse_integer(exif->value).value_or(1) : 1));
}

/// A GIF, Matroska or MP4 file. HEIC and AVIF stills start as MP4 does, but have no movie's box.
bool looks_like_footage(std::string_view bytes) {
  return bytes.starts_with("GIF8") || bytes.starts_with("\x1A\x45\xDF\xA3") ||
         (bytes.size() > 8 && bytes.substr(4, 4) == "ftyp" && bytes.find("mvhd") != std::string_view::npos);
}

}  // namespace

Image decode_image(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) {
    if (bytes.rfind("IEND") == std::string_view::npos) refuse("it is a PNG that is cut short");
    return decode_with(AV_CODEC_ID_PNG, "PNG", bytes);
  }
  if (bytes.starts_with("\xFF\xD8\xFF")) return decode_with(AV_CODEC_ID_MJPEG, "JPEG", bytes);
  if (bytes.starts_with("RIFF") && bytes.size() > 12 && bytes.substr(8, 4) == "WEBP") {
    return decode_with(AV_CODEC_ID_WEBP, "WebP", bytes);
  }
  for (const std::string_view magic : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}) {
    if (bytes.starts_with(magic)) return decode_tiff(bytes);
  }
  refuse_lfs_pointer(bytes);
  if (bytes.empty()) refuse("it is empty");
  refuse(fmt::format("it is not a PNG, JPEG, WebP or TIFF image{}",
                     looks_like_footage(bytes) ? R"(; a "video" layer plays footage and GIFs)" : ""));
}

}  // namespace fxreel
