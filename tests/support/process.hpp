#pragma once

#include <string>

#include "param/value.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {

struct Finished {
  int code = 0;
  std::string out;
  std::string err;

  /// What it printed to stdout, parsed.
  Value json() const;
};

/// Runs a bash command in the scratch folder, with the built `fxreel` first on the path. It ends at the first
/// step that fails, in a pipeline too.
Finished run(const Scratch& scratch, const std::string& command);

/// As `run`, but a failure ends the test. Returns stdout.
std::string run_ok(const Scratch& scratch, const std::string& command);

/// For the few that not every platform offers.
bool is_installed(const std::string& program);
/// Mesa's second software driver, which stands in for another machine's.
bool has_softpipe();
/// Whether `convert -version` has this text, such as a version or the name of a library that it uses.
bool imagemagick_has(const std::string& text);

}  // namespace fxreel::test
