#include "media/image/image_reader.hpp"

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/vector_image.hpp"
#include "media/image/image_formats.hpp"
#include "media/image/svg_reader.hpp"

namespace fxreel {
namespace {

/// A Matroska or MP4 file. HEIC stills start as MP4 does, but have no movie's box.
bool looks_like_footage(std::string_view bytes) {
  return bytes.starts_with("\x1A\x45\xDF\xA3") ||
         (bytes.size() > 8 && bytes.substr(4, 4) == "ftyp" && bytes.find("mvhd") != std::string_view::npos);
}

DecodedImage decode_raster(std::string_view bytes, ImageUse use) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("\x89PNG")) return decode_png(bytes, use);
  if (bytes.starts_with("\xFF\xD8\xFF")) return decode_jpeg(bytes, use);
  if (bytes.starts_with("RIFF") && bytes.size() >= 12 && bytes.substr(8, 4) == "WEBP")
    return decode_webp(bytes, use);
  for (const std::string_view magic : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}) {
    if (bytes.starts_with(magic)) return decode_tiff(bytes, use);
  }
  if (bytes.starts_with("GIF8")) return decode_gif(bytes, use);
  if (bytes.starts_with("BM")) return decode_bmp(bytes, use);
  if (looks_like_avif(bytes)) return decode_avif(bytes, use);
  if (looks_like_tga(bytes)) return decode_tga(bytes);
  refuse_lfs_pointer(bytes);
  if (bytes.empty()) refuse_image("it is empty");
  refuse_image(fmt::format("it is not a PNG, JPEG, WebP, AVIF, TIFF, GIF, BMP, TGA or SVG image{}",
                           looks_like_footage(bytes) ? R"(; a "video" layer plays footage)" : ""));
}

}  // namespace

Image decode_image(std::string_view bytes) {
  const std::optional<std::string> svg = svg_text(bytes);
  if (!svg) return decode_raster(bytes, ImageUse::colors).image;
  const std::shared_ptr<const VectorImage> vector = read_svg(*svg);
  const PixelSize size = whole_pixels(vector->size());
  checked_image_size(static_cast<std::uint64_t>(size.width), static_cast<std::uint64_t>(size.height));
  Image image = vector->draw(RasterPart::all_of(size));
  unpremultiply(image);
  return image;
}

DecodedTexture decode_texture(std::string_view bytes, ImageUse use) {
  if (const std::optional<std::string> svg = svg_text(bytes)) return {texture_for(read_svg(*svg)), {}};
  auto [image, corrections] = decode_raster(bytes, use);
  premultiply(image);
  const Hash key = Hasher().add(bytes).add(use == ImageUse::data ? "data" : "colors").finish();
  return {{std::move(image), key}, std::move(corrections)};
}

}  // namespace fxreel
