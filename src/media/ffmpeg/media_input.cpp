#include "media/ffmpeg/media_input.hpp"

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/avstring.h>
#include <libavutil/opt.h>
}
#include <fmt/format.h>

#include <cerrno>
#include <string>
#include <string_view>

#include "base/failure.hpp"
#include "base/files.hpp"
#include "base/handle.hpp"
#include "media/ffmpeg/ffmpeg_messages.hpp"
#include "media/ffmpeg/media_bytes.hpp"

namespace fxreel {
namespace {

/// Each holds its media itself. Playlists, such as concat, hls and dash, and image patterns are left out.
constexpr const char* allowed_containers =
    "mov,matroska,avi,asf,mpegts,flv,nut,ivf,yuv4mpegpipe,gif,apng,ogg,wav,w64,aiff,caf,flac,mp3,aac";

constexpr const char* allowed_decoders =
    "h264,hevc,vp8,vp9,libvpx,libvpx-vp9,libdav1d,libaom-av1,prores,dnxhd,cfhd,ffv1,utvideo,huffyuv,ffvhuff,"
    "magicyuv,qtrle,hap,v210,rawvideo,mpeg1video,mpeg2video,mpeg4,theora,wmv2,wmv3,vc1,mjpeg,png,apng,gif,"
    "aac,mp3float,mp2,opus,vorbis,flac,alac,ac3,eac3,wmav2,adpcm_ms,adpcm_ima_wav,adpcm_ima_qt,pcm_u8,pcm_s8,"
    "pcm_s16le,pcm_s16be,pcm_s24le,pcm_s24be,pcm_s32le,pcm_s32be,pcm_f32le,pcm_f32be,pcm_f64le,pcm_f64be,"
    "pcm_alaw,pcm_mulaw";

int open_no_other_file(AVFormatContext* /*format*/, AVIOContext** /*source*/, const char* /*url*/,
                       int /*flags*/, AVDictionary** /*options*/) {
  return AVERROR(EPERM);
}

std::string why_it_is_no_media(std::string_view start, const AVInputFormat* container) {
  if (start.empty()) return "it is empty";
  const std::string_view name = container != nullptr ? container->name : "";
  if (start.starts_with("#EXTM3U") || name == "concat" || name == "dash")
    return "it is a playlist, which is never followed; name the video or sound file itself";
  if (name == "webp_pipe") return R"(it is a WebP, of which only an "image" layer shows the first picture)";
  if (name.ends_with("_pipe")) return R"(it is a still picture, which only an "image" layer takes)";
  if (!name.empty()) return fmt::format("its format, {}, is not supported; convert it to MP4 or WAV", name);
  return "it is not a video or sound file";
}

}  // namespace

struct MediaInput::Parts {
  static void free_byte_source(AVIOContext* source) {
    av_freep(&source->buffer);
    avio_context_free(&source);
  }

  MediaBytes bytes;
  Handle<AVIOContext, free_byte_source> source;
  Handle<AVFormatContext, avformat_close_input> format;
};

MediaInput::MediaInput(const std::filesystem::path& path, const std::optional<FileVersion>& version)
    : parts_(std::make_unique<Parts>(Parts{{path, version}})) {
  const FfmpegMessages messages;
  constexpr int buffer_bytes = 1 << 16;
  auto* buffer = static_cast<std::uint8_t*>(allocated(av_malloc(buffer_bytes)));
  parts_->source.reset(allocated(avio_alloc_context(buffer, buffer_bytes, 0, &parts_->bytes, MediaBytes::read,
                                                    nullptr, MediaBytes::seek)));

  const AVInputFormat* container = nullptr;
  if (av_probe_input_buffer2(parts_->source.get(), &container, "", nullptr, 0, 0) < 0 ||
      av_match_list(container->name, allowed_containers, ',') <= 0) {
    parts_->bytes.throw_if_failed();
    const std::string start = parts_->bytes.first_bytes();
    refuse_lfs_pointer(start);
    throw Failure(Fault::input, why_it_is_no_media(start, container));
  }

  const auto check = [this, &messages](int result) {
    parts_->bytes.throw_if_failed();
    if (result < 0)
      throw Failure(Fault::input, fmt::format("it is damaged or cut short ({})", messages.explain(result)));
  };
  parts_->format.reset(allocated(avformat_alloc_context()));
  parts_->format->pb = parts_->source.get();
  parts_->format->flags |= AVFMT_FLAG_CUSTOM_IO;
  parts_->format->io_open = open_no_other_file;
  check(av_opt_set(parts_->format.get(), "protocol_whitelist", "none", 0));
  check(av_opt_set(parts_->format.get(), "format_whitelist", allowed_containers, 0));
  check(av_opt_set(parts_->format.get(), "codec_whitelist", allowed_decoders, 0));
  AVFormatContext* opened = parts_->format.release();  // a failure frees it
  const int opening = avformat_open_input(&opened, "", container, nullptr);
  parts_->format.reset(opened);
  check(opening);
  check(avformat_find_stream_info(opened, nullptr));
}

MediaInput::~MediaInput() = default;

AVFormatContext& MediaInput::format() const { return *parts_->format; }

int MediaInput::read_packet(AVPacket& packet) {
  const int result = av_read_frame(parts_->format.get(), &packet);
  parts_->bytes.throw_if_failed();
  // Joined Theora files have their headers in the middle, where they pass for frames.
  if (result >= 0 && packet.size > 0 && packet.data[0] >= 0x80 &&
      parts_->format->streams[packet.stream_index]->codecpar->codec_id == AV_CODEC_ID_THEORA)
    av_shrink_packet(&packet, 0);
  return result;
}

void MediaInput::confirm_version() { parts_->bytes.confirm_version(); }

bool is_container(const AVFormatContext& format, std::string_view name) {
  return std::string_view(format.iformat->name).starts_with(name);
}

const AVCodec* decoder_for(const AVStream& stream) {
  const AVCodecID id = stream.codecpar->codec_id;
  const AVCodec* codec = avcodec_find_decoder(id);
  // FFmpeg's own VP8 and VP9 decoders drop the alpha.
  const AVDictionaryEntry* alpha = av_dict_get(stream.metadata, "alpha_mode", nullptr, 0);
  if (alpha != nullptr && std::string_view(alpha->value) == "1") {
    if (id == AV_CODEC_ID_VP8) codec = avcodec_find_decoder_by_name("libvpx");
    if (id == AV_CODEC_ID_VP9) codec = avcodec_find_decoder_by_name("libvpx-vp9");
  }
  return codec != nullptr && av_match_list(codec->name, allowed_decoders, ',') > 0 ? codec : nullptr;
}

}  // namespace fxreel
