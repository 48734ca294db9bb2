#include "media/image/image_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/byte_order.hpp"
#include "base/failure.hpp"
#include "base/limits.hpp"

namespace fxreel {

void refuse_image(const std::string& reason) { throw Failure(Fault::input, reason); }

void refuse_damaged_image(std::string_view format, std::string_view detail) {
  refuse_image(fmt::format("it is a damaged or unsupported {} ({})", format, detail));
}

void refuse_short_image(std::string_view format) {
  refuse_image(fmt::format("it is {} {} that is cut short", format.starts_with('A') ? "an" : "a", format));
}

PixelSize checked_image_size(std::uint64_t width, std::uint64_t height) {
  constexpr std::uint64_t most = limits::image_pixels;
  if (width == 0 || height == 0) refuse_image("it has no pixels");
  if (width > most / height)
    refuse_image(fmt::format("it is too large, at {}x{}; the limit is {} pixels", width, height, most));
  return {static_cast<int>(width), static_cast<int>(height)};
}

std::string_view ImageBytes::part(std::size_t offset, std::size_t length) const {
  if (offset > bytes_.size() || length > bytes_.size() - offset) refuse_short_image(format_);
  return bytes_.substr(offset, length);
}

std::uint32_t ImageBytes::little(std::size_t offset, std::size_t length) const {
  const std::string_view digits = part(offset, length);
  std::uint32_t number = 0;
  while (length-- > 0) number = number << 8U | static_cast<std::uint8_t>(digits[length]);
  return number;
}

std::uint32_t ImageBytes::big(std::size_t offset, std::size_t length) const {
  return static_cast<std::uint32_t>(big_endian(part(offset, length)));
}

void ignore_blank_alpha(Image& image) {
  if (std::ranges::any_of(image.pixels(), [](Pixel pixel) { return pixel.a != 0; })) return;
  for (Pixel& pixel : image.pixels()) pixel.a = 255;
}

int exif_orientation(std::string_view exif) {
  using namespace std::string_view_literals;
  constexpr std::uint32_t orientation_tag = 0x112;
  constexpr std::size_t entry_bytes = 12;
  if (exif.starts_with("Exif\0\0"sv)) exif.remove_prefix(6);
  const ImageBytes block(exif, "Exif block");
  const auto number = [&](std::size_t offset, std::size_t length) {
    return exif.starts_with("II") ? block.little(offset, length) : block.big(offset, length);
  };
  try {
    const std::size_t directory = number(4, 4);
    for (std::size_t i = 0; i < number(directory, 2); ++i) {
      const std::size_t entry = directory + 2 + i * entry_bytes;
      if (number(entry, 2) == orientation_tag) return static_cast<int>(number(entry + 8, 2));
    }
  } catch (const Failure&) {
    return 1;  // broken metadata spoils no picture
  }
  return 1;
}

}  // namespace fxreel
