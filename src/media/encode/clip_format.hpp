#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/image.hpp"

namespace fxreel {

/// But for `raw`, each is called by its file ending.
enum class Container { mp4, mov, webm, mkv, gif, webp, apng, raw };
constexpr std::string_view names_of(Container) { return "mp4 mov webm mkv gif webp apng raw"; }

enum class VideoCodec {
  h264,
  hevc,
  vp9,
  prores,
  prores_4444,
  ffv1,
  h264_nvenc,
  hevc_nvenc,
  gif,
  webp,
  apng,
  raw
};
constexpr std::string_view names_of(VideoCodec) {
  return "h264 hevc vp9 prores prores_4444 ffv1 h264_nvenc hevc_nvenc gif webp apng raw";
}

/// How an encoder takes its pixels. The deep ones have ten bits a sample.
enum class PixelLayout { yuv420, deep_yuv420, deep_yuv422, deep_yuv444, bgra, rgba, indexed };

struct CodecTraits {
  std::string_view title;
  const char* encoder;  // FFmpeg's name for it; null if FFmpeg has no part in it
  PixelLayout layout;
  bool alpha = false;
  int smallest_side = 1;
  int largest_side = 16'384;
};

enum class SoundCodec { aac, opus, flac };
enum class CaptionCodec { timed_text, subrip, webvtt };

class ClipWriter;
struct ClipSettings;
using OpenClipWriter = std::unique_ptr<ClipWriter>(const std::filesystem::path& path,
                                                   const ClipSettings& settings);

struct ContainerTraits {
  OpenClipWriter* open;
  const char* muxer;                // FFmpeg's name for it; null if FFmpeg has no part in it
  std::vector<VideoCodec> codecs;   // the first that suits is the default
  std::optional<SoundCodec> sound;  // but for ProRes, whose users expect PCM
  std::optional<CaptionCodec> captions;
  std::optional<double> most_fps;  // players slow anything faster down to a crawl
};

const CodecTraits& traits_of(VideoCodec codec);
const ContainerTraits& traits_of(Container container);

/// What a name's ending asks for, in either case. "-" is raw frames on standard output.
std::optional<Container> container_named_by(std::string_view name);

/// For messages: ".mp4", ".mov" and so on.
std::vector<std::string> clip_endings();
/// Those of formats that can keep soft edges, as GIF cannot.
std::vector<std::string> clip_endings_with_alpha();

struct ClipFormat {
  /// Without a codec, the container's default for such a picture. Throws a usage `Failure` whose
  /// message is the bare reason.
  static ClipFormat choose(Container container, std::optional<VideoCodec> codec, Transparency transparency);

  /// The same with so many bits a sample. Throws a usage `Failure` whose message is the bare reason.
  ClipFormat with_bits(int bits) const;
  PixelLayout layout() const { return ten_bit_hevc ? PixelLayout::deep_yuv420 : traits_of(codec).layout; }
  bool is_deep() const { return ten_bit_hevc || is_prores(); }
  /// Subsampled chroma needs even sides.
  PixelSize written_size(PixelSize drawn) const;
  bool is_prores() const { return codec == VideoCodec::prores || codec == VideoCodec::prores_4444; }
  bool is_nvenc() const { return codec == VideoCodec::h264_nvenc || codec == VideoCodec::hevc_nvenc; }

  Container container = Container::mp4;
  VideoCodec codec = VideoCodec::h264;
  Transparency transparency = Transparency::opaque;
  bool ten_bit_hevc = false;
};

}  // namespace fxreel
