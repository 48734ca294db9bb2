#pragma once

#include <string>
#include <string_view>

namespace fxreel {

/// A text in Unicode's decomposed form (NFD), in which "é" as one character equals "e" with an accent.
/// macOS spells file names the second way, and git and Linux keyboards the first.
/// Bytes that are not UTF-8 give a character each.
std::u32string decomposed(std::string_view utf8);

}  // namespace fxreel
