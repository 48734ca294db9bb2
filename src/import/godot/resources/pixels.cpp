#include "import/godot/resources/pixels.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>

#include "base/limits.hpp"
#include "import/formats/fields.hpp"

namespace fxreel::godot {
namespace {

struct SavedFormat {
  std::string_view name;
  std::size_t channels;
  std::size_t channel_bytes;
};

constexpr std::array<SavedFormat, 14> saved_formats{{{"Lum8", 1, 1},
                                                     {"LumAlpha8", 2, 1},
                                                     {"Red8", 1, 1},
                                                     {"RedGreen", 2, 1},
                                                     {"RGB8", 3, 1},
                                                     {"RGBA8", 4, 1},
                                                     {"RHalf", 1, 2},
                                                     {"RGHalf", 2, 2},
                                                     {"RGBHalf", 3, 2},
                                                     {"RGBAHalf", 4, 2},
                                                     {"RFloat", 1, 4},
                                                     {"RGFloat", 2, 4},
                                                     {"RGBFloat", 3, 4},
                                                     {"RGBAFloat", 4, 4}}};

double from_half_bits(std::uint32_t bits) {
  const auto exponent = static_cast<int>((bits >> 10U) & 31U);
  const double size = std::ldexp((bits & 1023U) + (exponent > 0 ? 1024U : 0U), std::max(exponent, 1) - 25);
  return (bits & 0x8000U) != 0 ? -size : size;
}

}  // namespace

Pixel pixel_from(Color color) {
  const auto level = [](double share) {
    return static_cast<std::uint8_t>(share > 0 ? std::lround(std::min(share, 1.0) * 255) : 0);
  };
  return {level(color.r), level(color.g), level(color.b), level(color.a)};
}

Color color_from(Pixel pixel) { return {pixel.r / 255.0, pixel.g / 255.0, pixel.b / 255.0, pixel.a / 255.0}; }

PixelSize checked_size(Vec2 size, const Location& where) {
  constexpr double side = limits::generated_image_side;
  // A ramp is often longer than that, and one pixel high.
  if (std::max(size.x, size.y) > 4 * side || size.x * size.y > side * side)
    refuse_at(where,
              fmt::format("an image of {} by {} pixels is too large to work out; the limit is {} by {}",
                          size.x, size.y, side, side));
  const auto whole = [](double length) { return static_cast<int>(std::lround(std::max(length, 1.0))); };
  return {whole(size.x), whole(size.y)};
}

SavedImage::SavedImage(const Object& image) {
  const Object::Shared data = image.resource("data");
  const Variant* saved = data ? data->find("data") : nullptr;
  if (saved == nullptr || saved->as<Variant::Bytes>() == nullptr)
    throw Failure(Fault::input, "it has no pixels");
  const std::string name = data->text("format");
  const auto* format = std::ranges::find(saved_formats, name, &SavedFormat::name);
  if (format == saved_formats.end())
    throw Failure(Fault::input, fmt::format("its format {} is not read", summary(name)));
  size_ = {data->integer("width"), data->integer("height")};
  bytes_ = *saved->as<Variant::Bytes>();
  channels_ = format->channels;
  channel_bytes_ = format->channel_bytes;
  is_grey_ = name.starts_with("Lum");
  if (size_.width < 1 || size_.height < 1 || size_.area() > bytes_->size() / (channels_ * channel_bytes_))
    throw Failure(Fault::input, fmt::format("its bytes do not make {} pixels", to_string(size_)));
}

double SavedImage::channel(std::size_t index) const {
  std::uint32_t bits = 0;
  for (std::size_t i = 0; i < channel_bytes_; ++i)
    bits |= std::uint32_t{static_cast<unsigned char>((*bytes_)[index * channel_bytes_ + i])} << (8 * i);
  if (channel_bytes_ == 1) return bits / 255.0;
  if (channel_bytes_ == 2) return from_half_bits(bits);
  const auto number = std::bit_cast<float>(bits);
  return std::isfinite(number) ? static_cast<double>(number) : 0;
}

Color SavedImage::at(int x, int y) const {
  const std::size_t first = (PixelSize{size_.width, y}.area() + static_cast<std::size_t>(x)) * channels_;
  std::array<double, 4> parts{0, 0, 0, 1};
  for (std::size_t i = 0; i < channels_; ++i) parts.at(i) = channel(first + i);
  if (is_grey_) return {parts[0], parts[0], parts[0], channels_ == 2 ? parts[1] : 1};
  return {parts[0], parts[1], parts[2], parts[3]};
}

}  // namespace fxreel::godot
