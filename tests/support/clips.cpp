#include "support/clips.hpp"

#include <fmt/format.h>
#include <webp/demux.h>

#include <cstring>
#include <stdexcept>

#include "base/handle.hpp"
#include "base/text.hpp"
#include "support/process.hpp"

namespace fxreel::test {
namespace {

struct WebpAnimation {
  explicit WebpAnimation(const std::string& bytes) {
    const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    const Handle<WebPAnimDecoder, WebPAnimDecoderDelete> decoder(WebPAnimDecoderNew(&data, nullptr));
    WebPAnimInfo info{};
    if (!decoder || WebPAnimDecoderGetInfo(decoder.get(), &info) == 0) throw std::runtime_error("not a WebP");
    while (WebPAnimDecoderHasMoreFrames(decoder.get()) != 0) {
      std::uint8_t* canvas = nullptr;
      if (WebPAnimDecoderGetNext(decoder.get(), &canvas, &ends.emplace_back()) == 0)
        throw std::runtime_error("a damaged WebP frame");
      pixels.append(reinterpret_cast<const char*>(canvas),
                    sizeof(Pixel) * info.canvas_width * info.canvas_height);
    }
  }

  std::string pixels;
  std::vector<int> ends;
};

}  // namespace

std::string probe_clip(const Scratch& scratch, std::string_view entries, std::string_view file,
                       std::string_view options) {
  return run_ok(scratch,
                fmt::format("ffprobe -v error {} -show_entries {} -of csv=p=0 '{}'", options, entries, file));
}

std::vector<double> probe_numbers(const Scratch& scratch, std::string_view entries, std::string_view file,
                                  std::string_view options) {
  const std::string lines = probe_clip(scratch, entries, file, options);
  std::vector<double> numbers;
  for (const std::string_view line : split(lines, '\n')) {
    if (const auto number = parse_number(line.substr(0, line.find(',')))) numbers.push_back(*number);
  }
  return numbers;
}

std::vector<Image> raw_frames(std::string_view bytes, PixelSize size) {
  const std::size_t frame_bytes = size.area() * sizeof(Pixel);
  if (bytes.size() % frame_bytes != 0) throw std::runtime_error("the frames are not " + to_string(size));
  std::vector<Image> frames;
  for (; !bytes.empty(); bytes.remove_prefix(frame_bytes))
    std::memcpy(std::as_writable_bytes(frames.emplace_back(size).pixels()).data(), bytes.data(), frame_bytes);
  return frames;
}

std::vector<Image> decode_clip(const Scratch& scratch, const std::string& file, PixelSize size) {
  const std::string name = lower_case(file);
  if (name.ends_with(".webp")) return raw_frames(WebpAnimation(scratch.read(file)).pixels, size);
  // FFmpeg's own VP9 decoder drops the alpha.
  return raw_frames(
      run_ok(scratch, fmt::format("ffmpeg -v error -xerror {} -i '{}' -fps_mode passthrough -vf "
                                  "scale=flags=neighbor+accurate_rnd+full_chroma_int "
                                  "-pix_fmt rgba -f rawvideo -",
                                  name.ends_with(".webm") ? "-c:v libvpx-vp9" : "", file)),
      size);
}

std::vector<int> webp_frame_ends(const std::string& bytes) { return WebpAnimation(bytes).ends; }

}  // namespace fxreel::test
