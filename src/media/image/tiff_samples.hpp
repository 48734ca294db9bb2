#pragma once

#include "base/handle.hpp"
#include "media/image/image_colors.hpp"

struct tiff;

namespace fxreel {

/// How a TIFF holds its pixels.
struct TiffLayout {
  explicit TiffLayout(tiff* file);

  /// Nothing for YCbCr and the like, which only libtiff's own conversion reads.
  std::optional<ColorModel> model() const;
  bool is_palette() const;

  PixelSize size;
  std::uint16_t photometric = 0;
  std::uint16_t bits = 0;     // of a sample
  std::uint16_t samples = 0;  // of a pixel
  std::uint16_t color_samples = 0;
  std::uint16_t sample_format = 0;
  std::optional<std::size_t> alpha_sample;
  bool premultiplied = false;
  bool alpha_is_unnamed = false;  // a fourth sample of RGB, of which the file says nothing
  bool planar = false;
  bool tiled = false;
};

/// Reads a TIFF that has a `model` sample by sample, in any depth, a band of strips or tiles at a time.
class TiffSamples {
 public:
  /// Throws an input `Failure` for a layout that it cannot read.
  TiffSamples(tiff* file, const TiffLayout& layout);

  /// False if the file is damaged there.
  bool read_row(int y, std::span<StoredPixel> row);

 private:
  static void release(void* block);
  bool read_band(std::uint32_t top);
  std::uint64_t sample_at(std::size_t x, std::size_t row_in_band, std::size_t sample) const;
  std::uint16_t level_of(std::uint64_t sample) const;
  StoredPixel pixel_at(std::size_t x, std::size_t row_in_band) const;

  tiff* file_;
  TiffLayout layout_;
  std::array<const std::uint16_t*, 3> palette_{};
  std::uint32_t block_width_ = 0;  // of a strip or a tile
  std::uint32_t block_height_ = 0;
  std::size_t block_row_bytes_ = 0;
  std::size_t blocks_across_ = 0;
  std::vector<Handle<void, release>>
      blocks_;  // not zeroed, so a file that only claims to be large costs little
};

}  // namespace fxreel
