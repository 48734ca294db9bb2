#pragma once

#include "media/image/image_file.hpp"

// A reader for each format of raster image, in media/FORMAT_reader.cpp. An animation gives its first frame.
// They throw an input `Failure` whose message is the bare reason.

namespace fxreel {

DecodedImage decode_png(std::string_view bytes, ImageUse use);
DecodedImage decode_jpeg(std::string_view bytes, ImageUse use);
DecodedImage decode_webp(std::string_view bytes, ImageUse use);
DecodedImage decode_tiff(std::string_view bytes, ImageUse use);
DecodedImage decode_gif(std::string_view bytes, ImageUse use);
DecodedImage decode_bmp(std::string_view bytes, ImageUse use);

bool looks_like_avif(std::string_view bytes);
DecodedImage decode_avif(std::string_view bytes, ImageUse use);

/// A TGA has no signature, so this is to be asked last.
bool looks_like_tga(std::string_view bytes);
DecodedImage decode_tga(std::string_view bytes);

}  // namespace fxreel
