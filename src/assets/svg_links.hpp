#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "param/input_files.hpp"

namespace fxreel {

/// An image file that needs no other.
struct WholeImage {
  std::string bytes;
  std::vector<std::filesystem::path> links;  // each file that was asked for, even in vain
  std::vector<std::string> omissions;        // each link that is left out, and why
};

/// Embeds the images, documents and style sheets that an SVG links to, if they lie in its folder or below.
/// librsvg then opens nothing itself, so each file that matters has passed through `files`.
/// A file with no links is given back as it is. Throws an input `Failure` whose message is the bare reason.
WholeImage with_links_embedded(std::string bytes, const std::filesystem::path& path, InputFiles& files);

}  // namespace fxreel
