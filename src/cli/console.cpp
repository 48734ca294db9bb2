#include "cli/console.hpp"

#include <cerrno>
#include <cstdio>

namespace fxreel {
namespace {

[[noreturn]] void fail_to_print() {
  throw Failure(Fault::output, "cannot write to standard output: " + std::generic_category().message(errno));
}

}  // namespace

void print_result(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) fail_to_print();
}

void flush_results() {
  if (std::fflush(stdout) != 0) fail_to_print();
}

void print_message(std::string_view line) {
  const std::string text = std::string(line) + '\n';
  static_cast<void>(std::fputs(text.c_str(), stderr));  // there is nowhere left to report a failure
}

void print_diagnostics(const Diagnostics& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics.sorted()) print_message(to_string(diagnostic));
}

}  // namespace fxreel
