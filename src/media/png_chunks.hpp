#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "base/image.hpp"

namespace fxreel {

/// What a PNG file says of itself, short of its pixels.
struct PngFacts {
  PixelSize size;
  Transparency transparency = Transparency::opaque;  // whether it has an alpha channel
  std::map<std::string, std::string, std::less<>> texts;
};

/// Nothing unless the file is whole: every chunk has its checksum, and the last is the end mark.
std::optional<PngFacts> png_facts(std::string_view bytes);

/// Adds a text chunk, in ASCII, to a whole file.
void add_png_text(std::string& png, std::string_view keyword, std::string_view text);

}  // namespace fxreel
