#pragma once

#include <optional>
#include <string>
#include <vector>

#include "param/rules.hpp"
#include "world/scene.hpp"

namespace fxreel {

/// What making a loop changed in one part of a scene, or why it could not be done.
struct LoopRemark {
  std::optional<LayerId> layer;       // none for the scene itself and its effects
  std::optional<std::size_t> effect;  // its place in its owner's list
  std::string key;                    // may be empty
  std::string message;
  std::optional<double> rounding;  // if a number was rounded: the new one over the old
};

struct LoopReport {
  std::vector<LoopRemark> changes;
  std::vector<LoopRemark> obstacles;  // each makes a jump from the last frame to the first
};

/// What a layer or an effect is given to fit itself to a loop. In a loop the scene's clock runs from 0 to the
/// period and starts over, so all that it shows must lead from the one end smoothly into the other.
/// Keyframes have been seen to already.
class LoopFit {
 public:
  LoopFit(const Scene& scene, std::optional<LayerId> layer, std::optional<std::size_t> effect,
          LoopReport& report);

  /// The layer that this one steps after has been fitted.
  const Scene& scene() const { return scene_; }
  /// The layer, or the effect's owner.
  std::optional<LayerId> layer() const { return layer_; }
  Seconds period() const { return scene_.loop->period(); }
  /// When a lap starts, on that layer's clock.
  Seconds lap_start() const { return lap_start_; }

  /// The nearest whole number of times that something can happen in a lap: 0 for 0, but otherwise never.
  static double whole(double times_a_lap);
  /// These give the nearest value that fits a whole number of times into a lap, and report a change.
  double rate(std::string_view key, double per_second);
  Seconds interval(std::string_view key, Seconds length);

  /// Says nothing if the two are as good as equal.
  void report_rounding(std::string_view key, double from, double to, Unit unit);
  void report_change(std::string_view key, std::string message);
  /// The reason follows "cannot loop: ".
  void refuse(std::string reason);

  /// For a stepped layer that has forgotten all that is older than `memory`. It is then stepped from that
  /// long before the first lap, with times that lie within a lap, and told `start_lap` between two laps.
  void step_in_laps(Seconds memory) { memory_ = memory; }
  std::optional<Seconds> memory() const { return memory_; }

 private:
  const Scene& scene_;
  std::optional<LayerId> layer_;
  std::optional<std::size_t> effect_;
  LoopReport& report_;
  Seconds lap_start_;
  std::optional<Seconds> memory_;
};

/// A number to four figures, with its unit: "2.667 s".
std::string measure(double number, Unit unit);

}  // namespace fxreel
