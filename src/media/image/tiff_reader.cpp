#include <tiffio.h>

#include <algorithm>
#include <cstdio>

#include "base/handle.hpp"
#include "base/limits.hpp"
#include "media/ffmpeg/frame_pixels.hpp"
#include "media/image/image_formats.hpp"
#include "media/image/tiff_samples.hpp"

// FFmpeg's decoder knows neither tiles nor premultiplied alpha.

namespace fxreel {
namespace {

/// A file in memory, as libtiff's callbacks see it.
struct MemoryFile {
  std::string_view bytes;
  toff_t position = 0;
  std::string first_error;
  bool ran_out = false;

  [[noreturn]] void refuse() const {
    if (ran_out) refuse_short_image("TIFF");
    refuse_damaged_image("TIFF", first_error);
  }

  static MemoryFile& from(thandle_t handle) { return *static_cast<MemoryFile*>(handle); }

  static tmsize_t read(thandle_t handle, void* buffer, tmsize_t wanted) {
    MemoryFile& file = from(handle);
    if (file.position + static_cast<toff_t>(wanted) > file.bytes.size()) file.ran_out = true;
    if (file.position >= file.bytes.size()) return 0;
    const std::size_t count =
        file.bytes.copy(static_cast<char*>(buffer), static_cast<std::size_t>(wanted), file.position);
    file.position += count;
    return static_cast<tmsize_t>(count);
  }

  static toff_t seek(thandle_t handle, toff_t offset, int origin) {
    MemoryFile& file = from(handle);
    if (origin == SEEK_SET) file.position = 0;
    if (origin == SEEK_END) file.position = file.bytes.size();
    return file.position += offset;
  }

  static int note_error(TIFF* /*tiff*/, void* handle, const char* /*module*/, const char* format,
                        va_list arguments) {
    std::array<char, 256> line{};
    std::string& first = from(handle).first_error;
    if (first.empty() && std::vsnprintf(line.data(), line.size(), format, arguments) > 0) first = line.data();
    return 1;
  }
};

Handle<TIFF, TIFFClose> open(MemoryFile& file) {
  const Handle<TIFFOpenOptions, TIFFOpenOptionsFree> options(allocated(TIFFOpenOptionsAlloc()));
  TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), 8 * limits::image_pixels);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), MemoryFile::note_error, &file);
  TIFFOpenOptionsSetWarningHandlerExtR(
      options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
  return Handle<TIFF, TIFFClose>(TIFFClientOpenExt(
      "image", "rm", &file, MemoryFile::read, [](thandle_t, void*, tmsize_t) -> tmsize_t { return 0; },
      MemoryFile::seek, [](thandle_t) { return 0; },
      [](thandle_t handle) -> toff_t { return MemoryFile::from(handle).bytes.size(); }, nullptr, nullptr,
      options.get()));
}

/// libtiff's own conversion to 8-bit RGBA, which is quick and knows YCbCr.
class TiffRgba {
 public:
  TiffRgba(TIFF* tiff, MemoryFile& file) : file_(file) {
    if (TIFFRGBAImageBegin(&state_, tiff, 1, problem_.data()) != 0) reading_.reset(&state_);
  }

  bool can_read() const { return reading_ != nullptr; }

  DecodedImage read(const TiffLayout& layout, const ImageColors& colors) {
    const PixelSize size = layout.size;
    if (!can_read()) refuse_damaged_image("TIFF", problem_.data());
    state_.req_orientation = state_.orientation;  // as stored, since libtiff can mirror but not turn
    const Handle<void, _TIFFfree> memory(allocated(_TIFFmalloc(static_cast<tmsize_t>(4 * size.area()))));
    const std::span raster(static_cast<std::uint32_t*>(memory.get()), size.area());
    if (TIFFRGBAImageGet(&state_, raster.data(), state_.width, state_.height) == 0) file_.refuse();
    Image image(size);
    std::ranges::transform(raster, image.pixels().begin(), [](std::uint32_t abgr) {
      const auto byte = [abgr](unsigned shift) { return static_cast<std::uint8_t>(abgr >> shift); };
      return Pixel{byte(0), byte(8), byte(16), byte(24)};
    });
    // libtiff premultiplies colour with straight alpha, but passes interleaved grey on as it is.
    const bool grey =
        state_.photometric == PHOTOMETRIC_MINISBLACK || state_.photometric == PHOTOMETRIC_MINISWHITE;
    const bool straight = grey && state_.isContig != 0 && state_.alpha == EXTRASAMPLE_UNASSALPHA;
    // It takes an unnamed alpha to be premultiplied, which it cannot be where a colour outshines it.
    const auto outshines = [](Pixel pixel) { return std::max({pixel.r, pixel.g, pixel.b}) > pixel.a; };
    const bool misjudged = layout.alpha_is_unnamed && std::ranges::any_of(image.pixels(), outshines);
    if (!straight && !misjudged) unpremultiply(image);
    DecodedImage decoded = colors.to_srgb(std::move(image));
    if (misjudged) decoded.corrections.push_back(kept_transparency);
    return decoded;
  }

 private:
  MemoryFile& file_;
  std::array<char, 1024> problem_{};
  TIFFRGBAImage state_{};
  Handle<TIFFRGBAImage, TIFFRGBAImageEnd> reading_;
};

/// What libtiff's conversion would get wrong.
std::optional<Correction> flaw_of_rgba(const TiffLayout& layout) {
  const bool grey = layout.model() == ColorModel::grey;
  const bool keeps_alpha =
      layout.photometric == PHOTOMETRIC_RGB ||
      (layout.photometric == PHOTOMETRIC_MINISBLACK && (layout.bits == 8 || layout.planar));
  if (layout.alpha_sample && (!keeps_alpha || layout.alpha_sample != layout.color_samples))
    return kept_transparency;
  // It loses its place in a tile of grey that the image's edge cuts, unless a pixel is one byte.
  if (grey && layout.tiled && !layout.planar && layout.bits * layout.samples > 8) return mended_samples;
  return std::nullopt;
}

std::string_view tiff_profile(TIFF* tiff) {
  std::uint32_t length = 0;
  const char* bytes = nullptr;
  if (TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &length, &bytes) == 0) return {};
  return {bytes, length};
}

DecodedImage tiff_as_stored(TIFF* tiff, MemoryFile& file, ImageUse use) {
  const TiffLayout layout(tiff);
  const ImageColors colors(layout.model().value_or(ColorModel::rgb), {tiff_profile(tiff), {}}, use);
  const std::optional<Correction> flaw = flaw_of_rgba(layout);
  if (!layout.model()) return TiffRgba(tiff, file).read(layout, colors);
  const bool is_plain_rgb = layout.photometric == PHOTOMETRIC_RGB && layout.bits == 8 && !layout.alpha_sample;
  if (!flaw && (!colors.is_tagged() || is_plain_rgb)) {
    if (TiffRgba rgba(tiff, file); rgba.can_read()) return rgba.read(layout, colors);
  }
  TiffSamples samples(tiff, layout);
  DecodedImage decoded = colors.to_srgb(layout.size, [&](int y, std::span<StoredPixel> row) {
    if (!samples.read_row(y, row)) file.refuse();
  });
  if (flaw) decoded.corrections.push_back(*flaw);
  return decoded;
}

}  // namespace

DecodedImage decode_tiff(std::string_view bytes, ImageUse use) {
  MemoryFile file{bytes};
  const Handle<TIFF, TIFFClose> tiff = open(file);
  if (!tiff) file.refuse();
  DecodedImage decoded = tiff_as_stored(tiff.get(), file, use);
  std::uint16_t orientation = ORIENTATION_TOPLEFT;
  TIFFGetField(tiff.get(), TIFFTAG_ORIENTATION, &orientation);
  decoded.image = upright(std::move(decoded.image), orientation);
  return decoded;
}

}  // namespace fxreel
