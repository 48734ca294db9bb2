#pragma once

#include <string>

#include "param/value.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {

/// Appends a script of tests/browser/ to a page, opens that as a file in headless Chromium, and returns the
/// JSON that the script leaves in the element `seen`.
Value probe_page(const Scratch& scratch, const std::string& page, const std::string& probe);

}  // namespace fxreel::test
