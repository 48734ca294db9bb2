#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/frame_rate.hpp"
#include "param/value.hpp"

namespace fxreel {

/// The frame rates that a store or a format takes. By default, all.
struct RateRule {
  bool allows(double fps) const;
  /// The rate itself if it is allowed, else the allowed one that suits it best.
  FrameRate fitted(FrameRate fps) const;
  /// "at most 30 fps".
  std::string words() const;
  /// Fits a scene's `fps`. A rate from the command line is never changed, but reported as an error.
  void apply_to(Value& scene, Diagnostics& diagnostics) const;

  std::string owner;  // as messages name it
  std::optional<double> most;
  std::vector<FrameRate> only;  // in order of preference
};

}  // namespace fxreel
