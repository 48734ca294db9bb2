#pragma once

#include "base/spelling.hpp"

namespace fxreel {

inline std::string decomposed(std::string_view utf8) { return composed(utf8); }

}  // namespace fxreel
