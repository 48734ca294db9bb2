#pragma once

#include "param/animated.hpp"
#include "param/layer_ref.hpp"
#include "particles/noise.hpp"
#include "world/layer.hpp"

namespace fxreel {

/// The keys that attractors and vortices share.
struct ForceCenter {
  std::optional<LayerRef<>> parent;
  Animated<Vec3> position;
  Animated<double> strength = 100;
  std::optional<Animated<double>> radius;

  void describe(Table& table, std::string_view strength_sentence);
};

struct Attractor : ForceCenter {
  void describe(Table& table);
};

struct Vortex : ForceCenter {
  Animated<Vec3> axis = Vec3{0, 0, 1};

  void describe(Table& table);
};

struct Turbulence {
  Animated<double> strength = 100;
  double size = 80;
  double speed = 0.5;
  std::int64_t renewals = 0;  // in a lap, if it is in a loop

  void describe(Table& table);
  CurlNoise noise_for(RandomKey layer) const;
};

/// What acts on a layer's particles. Directions and strengths are in canvas space.
struct Forces {
  Animated<Vec3> gravity;
  Animated<double> drag = 0;
  Animated<Vec3> wind;
  std::vector<Attractor> attractors;
  std::vector<Vortex> vortices;
  std::optional<Turbulence> turbulence;

  void describe(Table& table);
  void check(Findings& findings) const;
  void fit_to_loop(LoopFit& fit);
  /// False if a particle at rest stays so.
  bool can_push() const;
};

/// The forces at one moment, as accelerations in canvas space.
class ForceField {
 public:
  ForceField(const Forces& forces, const Moment& moment);

  double drag() const { return drag_; }
  Vec3 wind() const { return wind_; }
  /// The part that is the same everywhere.
  Vec3 uniform_push() const { return uniform_push_; }
  bool varies() const { return !pulls_.empty() || !swirls_.empty() || turbulence_ != 0; }
  /// The rest, for up to `most_at_once` places. The noise is the layer's, if it has turbulence.
  void varying_pushes(std::span<const Vec3> places, std::span<Vec3> pushes,
                      std::optional<CurlNoise>& noise) const;

  static constexpr std::size_t most_at_once = 64;

 private:
  struct Center {
    Vec3 position;
    Vec3 axis;  // of a vortex
    double strength = 0;
    std::optional<double> radius;

    /// What to multiply an offset of this length by.
    double factor_at(double distance) const;
  };

  static Center placed(const ForceCenter& center, Vec3 axis, const Moment& moment);

  double drag_;
  Vec3 wind_;
  Vec3 uniform_push_;
  std::vector<Center> pulls_;
  std::vector<Center> swirls_;
  double turbulence_ = 0;
  double swirls_per_point_ = 0;
  double noise_depth_ = 0;
};

}  // namespace fxreel
