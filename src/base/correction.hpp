#pragma once

#include <set>
#include <string>
#include <string_view>

namespace fxreel {

/// Names a way in which the same input now gives other pixels than an earlier release drew. Code that takes
/// the corrected path notes it while the scene loads, and frames record the notes, so that a resumed render
/// draws again just the frames that would differ. Stored frames hold these names: never change one.
struct Correction {
  std::string_view name;
};

/// Their names.
using Corrections = std::set<std::string>;

}  // namespace fxreel
