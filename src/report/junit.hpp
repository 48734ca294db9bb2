#pragma once

#include "report/results.hpp"

namespace fxreel {

/// JUnit XML with a suite for each scene and a case for each result.
std::string junit_xml(const TestRun& run);

}  // namespace fxreel
