#include "media/image/tiff_samples.hpp"

#include <Imath/half.h>
#include <fmt/format.h>
#include <tiffio.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/limits.hpp"

namespace fxreel {
namespace {

template <class Number>
Number tiff_field(TIFF* file, std::uint32_t tag) {
  Number number = 0;
  TIFFGetFieldDefaulted(file, tag, &number);
  return number;
}

template <class Word>
std::uint64_t word_at(const std::uint8_t* bytes) {
  Word word = 0;
  std::memcpy(&word, bytes, sizeof(word));
  return word;
}

double real_sample(std::uint64_t sample, unsigned bits) {
  if (bits == 64) return std::bit_cast<double>(sample);
  if (bits == 32) return std::bit_cast<float>(static_cast<std::uint32_t>(sample));
  return imath_half_to_float(static_cast<std::uint16_t>(sample));
}

}  // namespace

TiffLayout::TiffLayout(TIFF* file)
    : size(checked_image_size(tiff_field<std::uint32_t>(file, TIFFTAG_IMAGEWIDTH),
                              tiff_field<std::uint32_t>(file, TIFFTAG_IMAGELENGTH))),
      bits(tiff_field<std::uint16_t>(file, TIFFTAG_BITSPERSAMPLE)),
      samples(tiff_field<std::uint16_t>(file, TIFFTAG_SAMPLESPERPIXEL)),
      sample_format(tiff_field<std::uint16_t>(file, TIFFTAG_SAMPLEFORMAT)),
      planar(tiff_field<std::uint16_t>(file, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE),
      tiled(TIFFIsTiled(file) != 0) {
  if (TIFFGetField(file, TIFFTAG_PHOTOMETRIC, &photometric) == 0)
    photometric = samples < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB;
  color_samples = model() == ColorModel::grey || is_palette() ? 1 : 3;
  if (model() == ColorModel::cmyk) color_samples = 4;

  std::uint16_t count = 0;
  const std::uint16_t* kinds = nullptr;
  TIFFGetFieldDefaulted(file, TIFFTAG_EXTRASAMPLES, &count, &kinds);
  const std::span extras(kinds, std::min(count, samples));
  const auto alpha = std::ranges::find_if(extras, [](int kind) { return kind != EXTRASAMPLE_UNSPECIFIED; });
  if (alpha != extras.end()) {
    alpha_sample = samples - static_cast<std::size_t>(extras.end() - alpha);
    premultiplied = *alpha == EXTRASAMPLE_ASSOCALPHA;
  } else if (photometric == PHOTOMETRIC_RGB && samples > 3) {
    alpha_sample = 3;
    alpha_is_unnamed = true;
  }
}

std::optional<ColorModel> TiffLayout::model() const {
  switch (photometric) {
    case PHOTOMETRIC_MINISBLACK:
    case PHOTOMETRIC_MINISWHITE: return ColorModel::grey;
    case PHOTOMETRIC_RGB:
    case PHOTOMETRIC_PALETTE: return ColorModel::rgb;
    case PHOTOMETRIC_SEPARATED: return ColorModel::cmyk;
    case PHOTOMETRIC_CIELAB:
    case PHOTOMETRIC_ICCLAB: return ColorModel::lab;
    default: return std::nullopt;
  }
}

bool TiffLayout::is_palette() const { return photometric == PHOTOMETRIC_PALETTE; }

TiffSamples::TiffSamples(TIFF* file, const TiffLayout& layout) : file_(file), layout_(layout) {
  const unsigned bits = layout.bits;
  const bool is_real = layout.sample_format == SAMPLEFORMAT_IEEEFP;
  const bool is_known_depth = bits == 16 || bits == 32 || bits == 64 || (!is_real && bits >= 1 && bits < 32);
  constexpr unsigned most_samples = 64;
  if (!is_known_depth || layout.samples < layout.color_samples || layout.samples > most_samples)
    refuse_damaged_image("TIFF", fmt::format("a pixel has {} samples of {} bits", layout.samples, bits));
  auto& [reds, greens, blues] = palette_;
  if (layout.is_palette() && (bits > 16 || TIFFGetField(file, TIFFTAG_COLORMAP, &reds, &greens, &blues) == 0))
    refuse_damaged_image("TIFF", "it lacks its palette");

  const auto width = static_cast<std::uint32_t>(layout.size.width);
  block_width_ = layout.tiled ? tiff_field<std::uint32_t>(file, TIFFTAG_TILEWIDTH) : width;
  block_height_ =
      std::min(tiff_field<std::uint32_t>(file, layout.tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP),
               static_cast<std::uint32_t>(layout.size.height));
  checked_image_size(block_width_, block_height_);
  block_row_bytes_ = (std::size_t{block_width_} * (layout.planar ? 1U : layout.samples) * bits + 7) / 8;
  blocks_across_ = (width + block_width_ - 1) / block_width_;
  const std::size_t blocks = blocks_across_ * (layout.planar ? layout.samples : 1U);
  if (blocks * block_row_bytes_ * block_height_ > 16 * limits::image_pixels)
    refuse_damaged_image("TIFF", "its strips or tiles are too large");
  blocks_.resize(blocks);
}

void TiffSamples::release(void* block) { _TIFFfree(block); }

bool TiffSamples::read_band(std::uint32_t top) {
  const std::size_t rows = std::min(block_height_, static_cast<std::uint32_t>(layout_.size.height) - top);
  const auto bytes = static_cast<tmsize_t>(block_row_bytes_ * (layout_.tiled ? block_height_ : rows));
  for (std::size_t i = 0; i < blocks_.size(); ++i) {
    if (!blocks_[i]) blocks_[i].reset(allocated(_TIFFmalloc(bytes)));  // no later band is larger
    const auto plane = static_cast<std::uint16_t>(i / blocks_across_);
    const auto left = static_cast<std::uint32_t>(i % blocks_across_) * block_width_;
    void* block = blocks_[i].get();
    const tmsize_t read =
        layout_.tiled ? TIFFReadEncodedTile(file_, TIFFComputeTile(file_, left, top, 0, plane), block, bytes)
                      : TIFFReadEncodedStrip(file_, TIFFComputeStrip(file_, top, plane), block, bytes);
    if (read != bytes) return false;
  }
  return true;
}

std::uint64_t TiffSamples::sample_at(std::size_t x, std::size_t row_in_band, std::size_t sample) const {
  const std::size_t block = (layout_.planar ? sample * blocks_across_ : 0) + x / block_width_;
  const std::size_t column = x % block_width_;
  const std::size_t first_bit = (layout_.planar ? column : column * layout_.samples + sample) * layout_.bits;
  const auto* row = static_cast<const std::uint8_t*>(blocks_[block].get()) + row_in_band * block_row_bytes_;
  const std::uint8_t* bytes = row + first_bit / 8;
  switch (layout_.bits) {  // libtiff has put whole words in the host's order
    case 8: return *bytes;
    case 16: return word_at<std::uint16_t>(bytes);
    case 24: return word_at<std::uint16_t>(bytes) | std::uint64_t{bytes[2]} << 16U;
    case 32: return word_at<std::uint32_t>(bytes);
    case 64: return word_at<std::uint64_t>(bytes);
    default: break;
  }
  std::uint64_t packed = 0;
  for (std::size_t bit = first_bit; bit < first_bit + layout_.bits; ++bit)
    packed = packed << 1U | (static_cast<unsigned>(row[bit / 8]) >> (7 - bit % 8) & 1U);
  return packed;
}

std::uint16_t TiffSamples::level_of(std::uint64_t sample) const {
  constexpr std::uint64_t top = StoredPixel::top;
  const unsigned bits = layout_.bits;
  if (layout_.sample_format == SAMPLEFORMAT_IEEEFP) {
    const double share = real_sample(sample, bits);
    return static_cast<std::uint16_t>(share > 0 ? std::lround(std::min(share, 1.0) * top) : 0);
  }
  if (layout_.sample_format == SAMPLEFORMAT_INT) sample ^= std::uint64_t{1} << (bits - 1);
  if (bits >= 16) return static_cast<std::uint16_t>(sample >> (bits - 16));
  return static_cast<std::uint16_t>(sample * top / ((1U << bits) - 1));
}

StoredPixel TiffSamples::pixel_at(std::size_t x, std::size_t row_in_band) const {
  constexpr unsigned top = StoredPixel::top;
  StoredPixel pixel;
  if (layout_.alpha_sample) pixel.alpha = level_of(sample_at(x, row_in_band, *layout_.alpha_sample));
  if (layout_.is_palette()) {
    const std::uint64_t entry = sample_at(x, row_in_band, 0);
    pixel.color = {palette_[0][entry], palette_[1][entry], palette_[2][entry], 0};
    return pixel;
  }
  for (std::size_t channel = 0; channel < layout_.color_samples; ++channel) {
    std::uint64_t sample = sample_at(x, row_in_band, channel);
    if (layout_.photometric == PHOTOMETRIC_CIELAB && channel > 0)
      sample ^= std::uint64_t{1} << (layout_.bits - 1U);  // a* and b* have a sign
    unsigned level = level_of(sample);
    if (layout_.premultiplied && pixel.alpha > 0)
      level = std::min((level * top + pixel.alpha / 2U) / pixel.alpha, top);
    pixel.color[channel] =
        static_cast<std::uint16_t>(layout_.photometric == PHOTOMETRIC_MINISWHITE ? top - level : level);
  }
  return pixel;
}

bool TiffSamples::read_row(int y, std::span<StoredPixel> row) {
  const std::uint32_t row_in_band = static_cast<std::uint32_t>(y) % block_height_;
  if (row_in_band == 0 && !read_band(static_cast<std::uint32_t>(y))) return false;
  for (std::size_t x = 0; x < row.size(); ++x) row[x] = pixel_at(x, row_in_band);
  return true;
}

}  // namespace fxreel
