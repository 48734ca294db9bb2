#pragma once

#include <span>
#include <string_view>

namespace fxreel {

/// A file of the source tree that the build put into the program.
struct EmbeddedFile {
  std::string_view path;  // from the project's root
  std::string_view content;
};

/// Sorted by path. Defined in a generated file.
std::span<const EmbeddedFile> embedded_files();

/// The content of a file that the build is known to embed.
std::string_view embedded_file(std::string_view path);

}  // namespace fxreel
