#pragma once

#include <memory>

#include "draw/picture.hpp"
#include "shading/shader_site.hpp"

namespace fxreel {

/// The ticks of the shader whose nodes have `user`, from a reel of its own: so they are the same whichever
/// frames were drawn before. It does nothing until it is asked.
std::shared_ptr<ShaderHistory> history_of(Hash user, const ShaderSite& site, double tick_rate);

}  // namespace fxreel
