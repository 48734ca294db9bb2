#pragma once

#include <string>
#include <string_view>

// Unicode spells "é" either as one character or as "e" with an accent. macOS writes file names the second
// way, and git and most keyboards the first.

namespace fxreel {

/// In the composed form (NFC), which all spellings of the same words share. What is not UTF-8 stays as it is.
std::string composed(std::string_view utf8);
/// What all names share that differ only in case or spelling. One that is not UTF-8 is taken for Latin-1.
std::string caseless(std::string_view name);

}  // namespace fxreel
