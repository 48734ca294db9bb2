#include "base/version.hpp"

namespace fxreel {

std::string_view release() { return FXREEL_VERSION; }

}  // namespace fxreel
