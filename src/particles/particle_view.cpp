#include "particles/particle_view.hpp"

#include "base/maths.hpp"

namespace fxreel {
namespace {

/// The integral of a curve of spin from birth to each fraction of a life.
LifeCurve<double> total_of(const std::optional<LifeCurve<double>>& spin) {
  if (!spin) return {std::vector<double>{0, 1}};
  constexpr int pieces = 256;
  std::vector<double> totals{0};
  for (int i = 0; i < pieces; ++i) totals.push_back(totals.back() + spin->at((i + 0.5) / pieces) / pieces);
  return {totals};
}

}  // namespace

ParticleView::ParticleView(const ParticleLook& look, const ParticlePool& pool, const Moment& moment)
    : look_(look),
      pool_(pool),
      moment_(moment),
      delay_(moment.scene_time - moment.time),
      scale_(moment.pose.mean_scale()),
      heading_(maths::angle_of(moment.pose.x_axis.xy())),
      stretch_(look.stretch.at(moment.time)),
      turned_(total_of(look.over_life.spin)) {}

}  // namespace fxreel
