#include "media/tiff_reader.hpp"

#include <fmt/core.h>
#include <tiffio.h>

#include <cstdio>

#include "base/failure.hpp"
#include "base/handle.hpp"
#include "base/limits.hpp"
#include "media/frame_pixels.hpp"

namespace fxreel {
namespace {

/// A file in memory, as libtiff's callbacks see it.
struct MemoryFile {
  std::string_view bytes;
  toff_t position = 0;
  std::string first_error;

  static MemoryFile& from(thandle_t handle) { return *static_cast<MemoryFile*>(handle); }

  static tmsize_t read(thandle_t handle, void* buffer, tmsize_t wanted) {
    MemoryFile& file = from(handle);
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

}  // namespace

Image decode_tiff(std::string_view bytes) {
  MemoryFile file{bytes};
  const auto damaged = [&file] {
    return Failure(Fault::input, fmt::format("it is a damaged or unsupported TIFF ({})", file.first_error));
  };
  const Handle<TIFF, TIFFClose> tiff = open(file);
  std::array<char, 1024> problem{};
  TIFFRGBAImage state{};
  if (!tiff || TIFFRGBAImageBegin(&state, tiff.get(), 1, problem.data()) == 0) {
    if (file.first_error.empty()) file.first_error = problem.data();
    throw damaged();
  }
  const Handle<TIFFRGBAImage, TIFFRGBAImageEnd> reading(&state);
  const std::uint64_t area = std::uint64_t{state.width} * state.height;
  if (area == 0 || area > limits::image_pixels) {
    throw Failure(Fault::input,
                  fmt::format("it has {} pixels, and the limit is {}", area, limits::image_pixels));
  }
  state.req_orientation = state.orientation;  // as stored, since libtiff can mirror but not turn
  std::vector<std::uint32_t> raster(area);
  if (TIFFRGBAImageGet(&state, raster.data(), state.width, state.height) == 0) throw damaged();

  Image image({static_cast<int>(state.width), static_cast<int>(state.height)});
  std::ranges::transform(raster, image.pixels().begin(), [](std::uint32_t abgr) {
    const auto byte = [abgr](unsigned shift) { return static_cast<std::uint8_t>(abgr >> shift); };
    return Pixel{byte(0), byte(8), byte(16), byte(24)};
  });
  // libtiff premultiplies colour with straight alpha, but passes interleaved grey on as it is.
  const bool grey =
      state.photometric == PHOTOMETRIC_MINISBLACK || state.photometric == PHOTOMETRIC_MINISWHITE;
  const bool straight = grey && state.isContig != 0 && state.alpha == EXTRASAMPLE_UNASSALPHA;
  if (!straight) unpremultiply(image);
  return upright(std::move(image), state.orientation);
}

}  // namespace fxreel
