#pragma once

#include <fmt/format.h>
#include <filesystem>
#include <string>

#include "base/failure.hpp"
#include "param/input_files.hpp"

namespace fxreel {

/// A file's text, composed, with "\n" at the ends of its lines. Throws an input `Failure` with the bare
/// reason.
std::string text_of(InputFiles& files, const std::filesystem::path& path);

[[noreturn]] inline void refuse_line(int line, std::string_view reason) {
  throw Failure(Fault::input, fmt::format("line {}: {}", line, reason));
}

}  // namespace fxreel
