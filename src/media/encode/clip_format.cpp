#include "media/encode/clip_format.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/failure.hpp"
#include "base/names.hpp"
#include "base/request_field.hpp"
#include "media/encode/yuv.hpp"

namespace fxreel {
namespace {

bool holds_alpha(VideoCodec codec) { return traits_of(codec).alpha; }

/// Of the files that can hold a codec of some kind.
std::vector<std::string> endings_for(bool (*is_wanted)(VideoCodec)) {
  std::vector<std::string> endings;
  for (const std::string& name : all_names<Container>()) {
    const std::optional<Container> container = container_named_by("." + name);
    if (container && std::ranges::any_of(traits_of(*container).codecs, is_wanted))
      endings.push_back("." + name);
  }
  return endings;
}

[[noreturn]] void refuse_alpha(VideoCodec codec, const std::vector<VideoCodec>& others) {
  const auto other = std::ranges::find_if(others, holds_alpha);
  std::vector<std::string> formats = clip_endings_with_alpha();
  formats.emplace_back("PNG");
  throw Failure(
      Fault::usage,
      fmt::format("{} has no alpha, and the background is transparent; {}, or add {} background=black",
                  traits_of(codec).title,
                  other != others.end() ? fmt::format("choose {} ", field::codec) + name_of(*other)
                                        : "write " + listed(formats),
                  field::set));
}

}  // namespace

const CodecTraits& traits_of(VideoCodec codec) {
  static constexpr auto table = std::to_array<CodecTraits>({
      {"H.264", "libx264", PixelLayout::yuv420},
      {"HEVC", "libx265", PixelLayout::yuv420, false, 16},
      {"VP9", "libvpx-vp9", PixelLayout::yuv420, true},
      {"ProRes 422 HQ", "prores_ks", PixelLayout::deep_yuv422},
      {"ProRes 4444", "prores_ks", PixelLayout::deep_yuv444, true},
      {"FFV1", "ffv1", PixelLayout::bgra, true},
      {"H.264 (NVENC)", "h264_nvenc", PixelLayout::yuv420},
      {"HEVC (NVENC)", "hevc_nvenc", PixelLayout::yuv420},
      {"GIF", "gif", PixelLayout::indexed, true},
      {"WebP", nullptr, PixelLayout::rgba, true, 1, 16'383},
      {"APNG", "apng", PixelLayout::rgba, true},
      {"raw RGBA", nullptr, PixelLayout::rgba, true},
  });
  return table.at(static_cast<std::size_t>(codec));
}

// Each is defined in the writer's own file.
OpenClipWriter open_movie_writer, open_gif_writer, open_webp_writer, open_raw_writer;

const ContainerTraits& traits_of(Container container) {
  using enum VideoCodec;
  using enum SoundCodec;
  using enum CaptionCodec;
  static const auto table = std::to_array<ContainerTraits>({
      {open_movie_writer, "mp4", {h264, hevc, h264_nvenc, hevc_nvenc}, aac, timed_text},
      {open_movie_writer, "mov", {prores, prores_4444, h264, hevc, h264_nvenc, hevc_nvenc}, aac, timed_text},
      {open_movie_writer, "webm", {vp9}, opus, webvtt},
      {open_movie_writer,
       "matroska",
       {ffv1, h264, hevc, vp9, prores, prores_4444, h264_nvenc, hevc_nvenc},
       flac,
       subrip},
      {.open = open_gif_writer, .muxer = "gif", .codecs = {gif}, .most_fps = 50},
      {.open = open_webp_writer, .codecs = {webp}, .most_fps = 90},
      {.open = open_movie_writer, .muxer = "apng", .codecs = {apng}, .most_fps = 90},
      {.open = open_raw_writer, .codecs = {raw}},
  });
  return table.at(static_cast<std::size_t>(container));
}

std::optional<Container> container_named_by(std::string_view name) {
  if (name == "-") return Container::raw;
  const std::size_t dot = name.rfind('.');
  if (dot == std::string_view::npos) return std::nullopt;
  const std::string ending = lower_case(name.substr(dot + 1));
  if (ending == "m4v") return Container::mp4;
  const std::optional<Container> container = from_name<Container>(ending);
  return container == Container::raw ? std::nullopt : container;
}

std::vector<std::string> clip_endings() {
  return endings_for([](VideoCodec) { return true; });
}

std::vector<std::string> clip_endings_with_alpha() {
  return endings_for(
      [](VideoCodec codec) { return holds_alpha(codec) && traits_of(codec).layout != PixelLayout::indexed; });
}

ClipFormat ClipFormat::choose(Container container, std::optional<VideoCodec> codec,
                              Transparency transparency) {
  const std::vector<VideoCodec>& held = traits_of(container).codecs;
  const bool transparent = transparency == Transparency::transparent;
  if (!codec) {
    const auto with_alpha = std::ranges::find_if(held, holds_alpha);
    codec = transparent && with_alpha != held.end() ? *with_alpha : held.front();
  }
  if (std::ranges::find(held, *codec) == held.end()) {
    std::vector<std::string> names;
    std::ranges::transform(held, std::back_inserter(names), name_of<VideoCodec>);
    throw Failure(Fault::usage, fmt::format("{} cannot hold {}; it takes {}", name_of(container),
                                            name_of(*codec), listed(names)));
  }
  if (transparent && !holds_alpha(*codec)) refuse_alpha(*codec, held);
  return {container, *codec, transparency};
}

ClipFormat ClipFormat::with_bits(int bits) const {
  ClipFormat format = *this;
  format.ten_bit_hevc = codec == VideoCodec::hevc && bits == 10;
  const int held = format.is_deep() ? 10 : 8;
  if (bits == held) return format;
  throw Failure(
      Fault::usage,
      fmt::format("{} is written with {} bits, not {}; ProRes and HEVC hold 10, and PNG and OpenEXR 16",
                  traits_of(codec).title, codec == VideoCodec::hevc ? "8 or 10" : std::to_string(held),
                  bits));
}

PixelSize ClipFormat::written_size(PixelSize drawn) const {
  if (traits_of(codec).layout == PixelLayout::yuv420) return padded_to_even(drawn);
  return layout() == PixelLayout::deep_yuv422 ? PixelSize{padded_to_even(drawn).width, drawn.height} : drawn;
}

}  // namespace fxreel
