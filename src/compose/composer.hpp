#pragma once

#include <vector>

#include "base/float_image.hpp"
#include "compose/pass_list.hpp"
#include "shutter/travel.hpp"

namespace fxreel {

/// Turns exposures into passes, for one GL context, which must run every plan in order.
///
/// The nodes at the back of a picture often stay the same from frame to frame. Once they have, the
/// composer keeps a copy of their pixels and starts later frames from it. The copy is exact, so a
/// frame's bytes never depend on which frames came before.
class Composer {
 public:
  explicit Composer(Splatting splatting = Splatting::off) : splatting_(splatting) {}

  /// A shader's feedback may need thousands of earlier ticks. With `run_early`, those go there a few passes
  /// at a time, as plans with no result.
  Plan plan(const Exposure& exposure, Depth depth = Depth::bytes,
            const std::function<void(Plan)>& run_early = {});

 private:
  /// Returns the target that it draws to.
  RenderTarget add_picture(const Picture& picture, PassList& list);

  Splatting splatting_;
  std::vector<Hash> previous_;  // the keys of the last picture: its setting, then each node
  std::vector<Hash> kept_;      // the keys of what the backdrop target holds
  MaskCache masks_;
  TravelMeter travel_;
  RenderTargetPool targets_;
  ShaderTargets shader_targets_;
};

}  // namespace fxreel
