#include <csetjmp>
#include <cstdio>
// It needs <cstdio> first.
#include <jpeglib.h>

#include <map>

#include "base/handle.hpp"
#include "media/ffmpeg/frame_pixels.hpp"
#include "media/image/ffmpeg_still.hpp"
#include "media/image/image_formats.hpp"

namespace fxreel {
namespace {

/// What the segments before the first scan say.
struct JpegHeader {
  unsigned components = 0;
  std::string icc_profile;
  std::optional<int> orientation;
};

bool starts_jpeg_frame(unsigned marker) {
  constexpr unsigned huffman_tables = 0xC4;
  constexpr unsigned arithmetic_tables = 0xCC;
  return (marker & 0xF0U) == 0xC0 && marker != huffman_tables && marker != arithmetic_tables;
}

JpegHeader jpeg_header(std::string_view bytes) {
  using namespace std::string_view_literals;
  constexpr unsigned start_of_scan = 0xDA;
  constexpr std::string_view profile_label = "ICC_PROFILE\0"sv;
  const ImageBytes file(bytes, "JPEG");
  JpegHeader header;
  std::map<unsigned, std::string_view> profile_parts;
  for (std::size_t at = 2; file.big(at, 2) != (0xFF00U | start_of_scan);) {
    const unsigned marker = file.big(at + 1, 1);
    if (file.big(at, 1) != 0xFF || marker == 0xFF || marker == 0) {  // padding
      ++at;
      continue;
    }
    const std::string_view data = file.part(at + 4, std::max(file.big(at + 2, 2), 2U) - 2);
    const ImageBytes fields(data, "JPEG");
    if (starts_jpeg_frame(marker)) {
      checked_image_size(fields.big(3, 2), fields.big(1, 2));
      header.components = fields.big(5, 1);
    } else if (marker == JPEG_APP0 + 1 && data.starts_with("Exif") && !header.orientation) {
      header.orientation = exif_orientation(data);
    } else if (marker == JPEG_APP0 + 2 && data.starts_with(profile_label) &&
               data.size() > profile_label.size() + 2) {
      profile_parts[fields.big(profile_label.size(), 1)] = data.substr(profile_label.size() + 2);
    }
    at += 4 + data.size();
  }
  for (const auto& [number, part] : profile_parts) header.icc_profile += part;
  return header;
}

/// Reads CMYK with libjpeg, since FFmpeg's decoder has mixed the inks before a profile could.
class JpegInks {
 public:
  explicit JpegInks(std::string_view bytes) {
    decoder_.err = jpeg_std_error(&errors_);
    decoder_.client_data = &on_error_;
    errors_.error_exit = [](j_common_ptr decoder) {
      std::longjmp(*static_cast<std::jmp_buf*>(decoder->client_data), 1);
    };
    errors_.emit_message = [](j_common_ptr decoder, int level) {
      if (level < 0) decoder->err->error_exit(decoder);  // it would fill in what is missing with grey
    };
    guarded([&] {
      jpeg_CreateDecompress(&decoder_, JPEG_LIB_VERSION, sizeof(decoder_));
      jpeg_mem_src(&decoder_, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
      jpeg_read_header(&decoder_, TRUE);
      decoder_.out_color_space = JCS_CMYK;
      jpeg_start_decompress(&decoder_);
    });
    samples_.resize(std::size_t{4} * decoder_.output_width);
  }

  PixelSize size() const { return checked_image_size(decoder_.output_width, decoder_.output_height); }

  void read_row(std::span<StoredPixel> row) {
    JSAMPROW sample = samples_.data();
    guarded([&] { jpeg_read_scanlines(&decoder_, &sample, 1); });
    // As Photoshop began, and all others followed, 0 is full ink.
    for (StoredPixel& pixel : row) {
      for (std::uint16_t& ink : pixel.color) ink = static_cast<std::uint16_t>((255 - *sample++) * 257);
    }
  }

 private:
  /// The calls must make no object that has a destructor, since an error jumps out of them.
  template <class Calls>
  void guarded(const Calls& calls) {
    if (setjmp(on_error_) == 0) return calls();
    std::array<char, JMSG_LENGTH_MAX> message{};
    errors_.format_message(reinterpret_cast<j_common_ptr>(&decoder_), message.data());
    refuse_damaged_image("JPEG", message.data());
  }

  jpeg_error_mgr errors_{};
  std::jmp_buf on_error_{};
  jpeg_decompress_struct decoder_{};
  Handle<jpeg_decompress_struct, jpeg_destroy_decompress> destroyer_{&decoder_};
  std::vector<JSAMPLE> samples_;
};

DecodedImage jpeg_as_stored(std::string_view bytes, const JpegHeader& header, ImageUse use) {
  const ColorTags tags{header.icc_profile, {}};
  if (header.components == 4) {
    if (const ImageColors colors(ColorModel::cmyk, tags, use); colors.is_tagged()) {
      JpegInks inks(bytes);
      return colors.to_srgb(inks.size(),
                            [&inks](int /*y*/, std::span<StoredPixel> row) { inks.read_row(row); });
    }
  }
  return FfmpegStill("mjpeg", "JPEG", bytes).to_srgb(tags, use);
}

}  // namespace

DecodedImage decode_jpeg(std::string_view bytes, ImageUse use) {
  const JpegHeader header = jpeg_header(bytes);
  DecodedImage decoded = jpeg_as_stored(bytes, header, use);
  decoded.image = upright(std::move(decoded.image), header.orientation.value_or(1));
  return decoded;
}

}  // namespace fxreel
