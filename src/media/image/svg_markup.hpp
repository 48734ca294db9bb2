#pragma once

#include <optional>
#include <string_view>
#include <vector>

// Finds places in an SVG's text, so that it can be changed there and reach librsvg otherwise as it was
// written.

namespace fxreel {

/// Where its root element starts. Nothing if the text is not XML, or the root is not `svg`.
std::optional<std::size_t> svg_root_offset(std::string_view text);

enum class SvgLinkKind { image, document, style_sheet, text };

/// An address in an SVG or a style sheet, without its fragment.
struct SvgLink {
  std::size_t offset = 0;
  std::size_t length = 0;
  SvgLinkKind kind = SvgLinkKind::image;
  bool has_box = false;  // for an image: whether it is drawn at a size other than its own
};

/// In order. Those within the file are left out, and so are `data:` ones but for images. None if the text is
/// not well formed.
std::vector<SvgLink> links_in_svg(std::string_view text);
std::vector<SvgLink> links_in_css(std::string_view text);

}  // namespace fxreel
