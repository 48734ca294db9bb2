#include "particles/particle_view.hpp"

#include "base/maths.hpp"

namespace fxreel {

ParticleView::ParticleView(const ParticleLook& look, const ParticlePool& pool, const Moment& moment)
    : look_(look),
      pool_(pool),
      moment_(moment),
      pose_(pool.space() == ParticleSpace::own ? moment.pose : Transform()),
      delay_(moment.scene_time - moment.time),
      scale_(pose_.mean_scale()),
      heading_(maths::angle_of(pose_.x_axis.xy())),
      stretch_(look.stretch.at(moment.time)),
      turned_(total_of(look.over_life.spin)) {
  if (look.flat) pose_.z_axis = {};
  const Vec3 gain = look.gain.at(moment.time);
  if (const Color tint = look.tint.at(moment.time) * Color{gain.x, gain.y, gain.z}; tint != Color::white())
    tint_ = tint;
}

}  // namespace fxreel
