#include "render/soundtrack.hpp"

namespace fxreel {

std::unique_ptr<SoundFeed> soundtrack_of(const LoadedScene& /*loaded*/) { return nullptr; }

}  // namespace fxreel
