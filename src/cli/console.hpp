#pragma once

#include <string_view>

#include "base/diagnostics.hpp"

namespace fxreel {

/// To stdout. These throw an output `Failure` if it cannot be written.
void print_result(std::string_view text);
void flush_results();

/// A line to stderr.
void print_message(std::string_view line);
void print_diagnostics(const Diagnostics& diagnostics);

}  // namespace fxreel
