#pragma once

#include <algorithm>

#include "effects/grid_effect.hpp"

namespace fxreel {

/// Changes colours and leaves the shape alone.
class FilterEffect : public Effect {
 public:
  void describe(Table& table) override {
    table.add("envelope", envelope_, "Makes it swell from nothing, die away, or both, with its progress.");
  }
  bool is_filter() const final { return true; }
  void fit_to_loop(LoopFit& fit, const Seam& seam) override {
    Seam by_progress = seam;
    if (seam.end) by_progress.end->through = std::clamp(seam.end->progress, 0.0, 1.0);
    if (seam.start) by_progress.start->through = std::clamp(seam.start->progress, 0.0, 1.0);
    Amplitude{1, envelope_}.carries_over(by_progress, fit);
  }

 protected:
  /// From 0, which must leave the picture as it is, to 1.
  double strength(EffectMoment moment) const {
    moment.through = std::clamp(moment.progress, 0.0, 1.0);
    return Amplitude{.envelope = envelope_}.envelope_at(moment);
  }

 private:
  Envelope envelope_ = Envelope::none;
};

}  // namespace fxreel
