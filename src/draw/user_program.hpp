#pragma once

#include <string>

#include "base/hash.hpp"

namespace fxreel {

/// A user's shader as GLES takes it. Each stage defines `fx_main`, which gl/shaders/user.vert or user.frag
/// calls.
struct UserProgram {
  std::string name;    // its file, for messages
  std::string vertex;  // may be empty
  std::string fragment;
  bool has_loops = false;        // whose turns it counts in `fx_turns`
  bool fills_its_target = true;  // it neither discards nor has vertices of its own
  Hash key{};
};

}  // namespace fxreel
