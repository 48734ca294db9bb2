#include "shading/shader_site.hpp"

#include <algorithm>

#include "world/lifetime.hpp"
#include "world/world.hpp"

namespace fxreel {

ShaderSite ShaderSite::of(const Moment& moment, const Projection& projection) {
  const Lifetime lifetime = lifetime_of(moment.world->scene(), moment.layer);
  return {.world = *moment.world,
          .scene_time = moment.scene_time,
          .projection = projection,
          .box = moment.box,
          .pose = moment.pose,
          .key_time = moment.time,
          .elapsed = moment.time - std::max(lifetime.appears - lifetime.clock_zero, 0.0),
          .began = std::max(lifetime.appears, 0.0),
          .owner = moment.layer};
}

}  // namespace fxreel
