#pragma once

#include <memory>
#include <string_view>

#include "media/image/image_file.hpp"

// Formats are told apart by their content, and an animation gives its first frame. These throw an input
// `Failure` whose message is the bare reason.

namespace fxreel {

/// Upright sRGB with straight alpha. An SVG is drawn at its own size.
Image decode_image(std::string_view bytes);

/// A texture, and what a scene that uses it has to note.
struct DecodedTexture {
  Texture texture;
  std::vector<Correction> corrections;
};

/// An SVG gets nothing from other files; see `with_links_embedded`.
DecodedTexture decode_texture(std::string_view bytes, ImageUse use = ImageUse::colors);

}  // namespace fxreel
