#include <algorithm>

#include "media/ffmpeg/frame_pixels.hpp"
#include "media/image/image_formats.hpp"

// FFmpeg's decoder and stb_image both drop the alpha of 16-bit pixels, and both read a file that stops early.

namespace fxreel {
namespace {

enum class TgaKind { mapped = 1, color = 2, grey = 3 };

struct TgaHeader {
  static constexpr std::size_t length = 18;

  explicit TgaHeader(const ImageBytes& file)
      : has_map(file.little(1, 1)),
        kind(static_cast<TgaKind>(file.little(2, 1) & ~8U)),
        has_runs((file.little(2, 1) & 8U) != 0),
        first_entry(file.little(3, 2)),
        entries(has_map * file.little(5, 2)),
        entry_bits(file.little(7, 1)),
        width(file.little(12, 2)),
        height(file.little(14, 2)),
        bits(file.little(16, 1)),
        descriptor(file.little(17, 1)),
        map_offset(length + file.little(0, 1)) {}

  bool is_sound() const {
    const auto is_color = [](unsigned depth) {
      return depth == 15 || depth == 16 || depth == 24 || depth == 32;
    };
    if (has_map > 1 || width == 0 || height == 0 || descriptor >= 64) return false;
    if (entries > 0 && !is_color(entry_bits)) return false;
    if (kind == TgaKind::color) return is_color(bits);
    return (kind == TgaKind::grey || (kind == TgaKind::mapped && entries > 0)) && (bits == 8 || bits == 16);
  }

  unsigned alpha_bits() const { return descriptor & 15U; }
  /// As `upright` takes it.
  int orientation() const { return std::array{4, 3, 1, 2}.at(descriptor >> 4U); }

  unsigned has_map;
  TgaKind kind;
  bool has_runs;
  unsigned first_entry;
  unsigned entries;
  unsigned entry_bits;
  unsigned width;
  unsigned height;
  unsigned bits;
  unsigned descriptor;
  std::size_t map_offset;
};

class TgaPixels {
 public:
  TgaPixels(const ImageBytes& file, const TgaHeader& header)
      : file_(file), header_(header), at_(header.map_offset), map_(header.entries) {
    for (Pixel& entry : map_) entry = take_color(header.entry_bits);
  }

  Image read() {
    constexpr std::size_t longest_run = 128;
    const PixelSize size = checked_image_size(header_.width, header_.height);
    // A file that cannot hold so many is refused before any memory is taken for them.
    file_.part(at_, size.area() / (header_.has_runs ? longest_run : 1) * bytes_for(header_.bits));
    Image image(size);
    for (std::span<Pixel> rest = image.pixels(); !rest.empty();) {
      const std::uint32_t packet = header_.has_runs ? take(8) : 0;
      const std::span<Pixel> run = rest.first(std::min(packet % longest_run + 1, rest.size()));
      if (packet >= longest_run) {
        std::ranges::fill(run, take_pixel());
      } else {
        for (Pixel& pixel : run) pixel = take_pixel();
      }
      rest = rest.subspan(run.size());
    }
    return image;
  }

 private:
  static std::size_t bytes_for(unsigned bits) { return (bits + 7) / 8; }

  std::uint32_t take(unsigned bits) {
    const std::uint32_t word = file_.little(at_, bytes_for(bits));
    at_ += bytes_for(bits);
    return word;
  }

  Pixel take_color(unsigned bits) {
    const auto field = [word = take(bits)](unsigned shift, unsigned top) {
      return byte_level(word >> shift & top, top);
    };
    constexpr std::uint8_t opaque = 255;
    if (bits > 16)
      return {field(16, 255), field(8, 255), field(0, 255), bits == 32 ? field(24, 255) : opaque};
    return {field(10, 31), field(5, 31), field(0, 31),
            bits == 16 && header_.alpha_bits() > 0 ? field(15, 1) : opaque};
  }

  Pixel take_pixel() {
    if (header_.kind == TgaKind::color) return take_color(header_.bits);
    if (header_.kind == TgaKind::grey) {
      const auto level = static_cast<std::uint8_t>(take(8));
      return {level, level, level, static_cast<std::uint8_t>(header_.bits == 16 ? take(8) : 255)};
    }
    const std::uint32_t entry = take(header_.bits) - header_.first_entry;
    if (entry >= map_.size()) refuse_damaged_image("TGA", "a pixel lies outside its palette");
    return map_[entry];
  }

  const ImageBytes& file_;
  const TgaHeader& header_;
  std::size_t at_;
  std::vector<Pixel> map_;
};

/// Version 2 can say, in an area that its footer points to, that the alpha is premultiplied.
bool is_premultiplied_tga(std::string_view bytes) {
  using namespace std::string_view_literals;
  constexpr std::size_t footer_bytes = 26;
  constexpr std::size_t attributes_type = 494;  // its offset in that area
  if (bytes.size() < footer_bytes || !bytes.ends_with("TRUEVISION-XFILE.\0"sv)) return false;
  const std::size_t area = ImageBytes(bytes, "TGA").little(bytes.size() - footer_bytes, 4);
  return area != 0 && area + attributes_type < bytes.size() && bytes[area + attributes_type] == 4;
}

}  // namespace

bool looks_like_tga(std::string_view bytes) {
  return bytes.size() >= TgaHeader::length && TgaHeader(ImageBytes(bytes, "TGA")).is_sound();
}

DecodedImage decode_tga(std::string_view bytes) {
  const ImageBytes file(bytes, "TGA");
  const TgaHeader header(file);
  Image image = TgaPixels(file, header).read();
  // Writers disagree on whether to count the bits of alpha, so it is used if it holds anything.
  if (header.alpha_bits() == 0) ignore_blank_alpha(image);
  if (is_premultiplied_tga(bytes)) unpremultiply(image);
  return {upright(std::move(image), header.orientation()), {}};
}

}  // namespace fxreel
