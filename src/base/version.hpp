#pragma once

#include <string_view>

namespace fxreel {

/// "0.1.0".
std::string_view release();

}  // namespace fxreel
