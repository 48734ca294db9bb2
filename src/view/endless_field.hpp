#pragma once

#include <optional>
#include <span>

#include "base/limits.hpp"
#include "draw/projection.hpp"
#include "world/layer.hpp"

namespace fxreel {

/// Repeats a field of particles that spans the frame, at each depth, so that a camera never finds its edge.
class EndlessField {
 public:
  /// Nothing without a camera, and for a layer that stays put, has another size, or is turned or scaled.
  static std::optional<EndlessField> of(const Moment& moment, const Projection& projection);

  /// Throws an input `Failure` if the view holds too many copies of `count` particles like these.
  void check_copies(std::span<const Particle> sample, double count) const;

  /// Passes on each copy of a particle that may be in view.
  template <class Visitor>
  void repeat(Particle particle, const Visitor& visit) const {
    const Vec3 home = particle.position;
    const RandomKey identity = particle.identity;
    const auto [period, across, up] = copies_of(particle);
    if (!(across.count * up.count <= limits::particles)) refuse(across.count * up.count);
    for (int row = 0; row < up.count; ++row) {
      for (int column = 0; column < across.count; ++column) {
        particle.position = home + at_depth(period * Vec2{across.first + column, up.first + row});
        particle.identity =
            identity.child(std::llround(across.first + column)).child(std::llround(up.first + row));
        visit(particle);
      }
    }
  }

 private:
  /// Consecutive whole numbers of periods.
  struct Run {
    double first = 0;
    double count = 1;
  };

  struct Copies {
    Vec2 period;
    Run across;
    Run up;
  };

  Copies copies_of(const Particle& particle) const {
    const Vec3 home = particle.position;
    const double spread = 1 - (home.z - depth_) * inverse_distance_;
    const double w = 1 - (home.z - eye_.z) * inverse_distance_;
    if (spread < nearest_w || w < nearest_w) return {};
    // A field that wraps does so a particle's size outside its area.
    const Vec2 margin{particle.size, particle.size};
    const Vec2 period = area_ * spread + margin;
    const Vec2 reach = extent_ * (w / 2) + margin;
    return {period, run_of(eye_.x - home.x, reach.x, period.x), run_of(eye_.y - home.y, reach.y, period.y)};
  }

  /// Those that come within `reach` of `distance`.
  static Run run_of(double distance, double reach, double period) {
    const double periods = reach / period;
    const double first = std::ceil(distance / period - periods);
    const double count = std::floor(distance / period + periods) - first + 1;
    return {first, count > 0 ? count : 0};
  }

  [[noreturn]] static void refuse(double copies);

  Vec2 area_;
  double depth_ = 0;  // of the layer
  Vec3 eye_;
  Vec2 extent_;  // of the view, where w is 1
  double inverse_distance_ = 0;
};

}  // namespace fxreel
