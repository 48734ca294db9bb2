#pragma once

#include <span>
#include <string>

// For commands that are shown so that they can be copied and run.

namespace fxreel {

/// As a shell must be given it.
std::string shell_word(const std::string& word);

std::string shell_line(std::span<const std::string> words);

}  // namespace fxreel
