#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/vector_image.hpp"

// These throw an input `Failure` whose message is the bare reason.

namespace fxreel {

/// The most text that an SVG may have, once it is inflated and holds the files that it links to.
constexpr std::size_t most_svg_bytes = 256U << 20U;

/// The text of an SVG, or of one that is gzipped. Nothing for any other file.
std::optional<std::string> svg_text(std::string_view bytes);

/// It opens no other file, and no address but a `data:` one.
std::shared_ptr<const VectorImage> read_svg(std::string text);

}  // namespace fxreel
