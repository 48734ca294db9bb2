#include <utility>

#include "media/image/ffmpeg_still.hpp"
#include "media/image/image_formats.hpp"

namespace fxreel {
namespace {

/// Walks a GIF's blocks, since FFmpeg's decoder neither looks for a profile nor minds a file that stops
/// early.
class GifBlocks {
 public:
  explicit GifBlocks(std::string_view bytes) : file_(bytes, "GIF") {
    checked_image_size(file_.little(6, 2), file_.little(8, 2));
    skip_palette(file_.little(10, 1));
    bool has_frame = false;
    while (!has_frame || at_ < bytes.size()) {  // some writers leave out the trailer
      const char kind = take(1).front();
      if (kind == '!') {
        read_extension();
      } else if (kind == ',') {
        skip_palette(static_cast<std::uint8_t>(take(9).back()));
        take(1);  // the size of its codes
        take_data();
        has_frame = true;
      } else {
        break;
      }
    }
  }

  std::string_view icc_profile() const { return icc_profile_; }

 private:
  std::string_view take(std::size_t length) { return file_.part(std::exchange(at_, at_ + length), length); }

  void skip_palette(unsigned flags) {
    if ((flags & 0x80U) != 0) take(std::size_t{6} << (flags & 7U));
  }

  std::string take_data() {
    std::string data;
    while (const auto length = static_cast<std::uint8_t>(take(1).front())) data += take(length);
    return data;
  }

  void read_extension() {
    constexpr std::string_view profile_label = "ICCRGBG1012";
    const bool is_an_applications = take(1) == "\xFF";
    const std::string data = take_data();
    if (is_an_applications && data.starts_with(profile_label))
      icc_profile_ = data.substr(profile_label.size());
  }

  ImageBytes file_;
  std::size_t at_ = 13;  // past the header
  std::string icc_profile_;
};

}  // namespace

DecodedImage decode_gif(std::string_view bytes, ImageUse use) {
  const GifBlocks blocks(bytes);
  return FfmpegStill("gif", "GIF", bytes).to_srgb({blocks.icc_profile(), {}}, use);
}

}  // namespace fxreel
