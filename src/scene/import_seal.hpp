#pragma once

#include <filesystem>
#include <string>

#include "param/value.hpp"

// An imported scene holds the hash of its own text, so that any edit shows, even a comment, and even after
// the file has gone through version control.

namespace fxreel {

/// The scene as JSON, with its `import_hash`.
std::string sealed_text(Value scene);

/// Whether nothing is lost by putting a sealed text in a file's place: its own seal is unbroken, or it has
/// none but says the same. Line endings do not count.
bool is_as_imported(const std::filesystem::path& file, const std::string& replacement);

}  // namespace fxreel
