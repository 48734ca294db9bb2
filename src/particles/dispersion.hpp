#pragma once

#include "base/random.hpp"
#include "param/animated.hpp"
#include "param/codecs.hpp"

namespace fxreel {

/// The full angles through which a nozzle sprays. It is linear in its members, for keyframes.
struct Dispersion {
  Degrees width = 0;
  Degrees height = 0;
  double single = 0;  // 1 if it was written as one number, else 0

  bool is_single() const { return single >= 0.5 || width > 180; }
  bool operator==(const Dispersion&) const = default;
};

inline Dispersion operator+(Dispersion a, Dispersion b) {
  return {a.width + b.width, a.height + b.height, a.single + b.single};
}
inline Dispersion operator*(Dispersion a, double k) { return {a.width * k, a.height * k, a.single * k}; }
inline Dispersion operator-(Dispersion a, Dispersion b) { return a + b * -1; }
inline Dispersion nudged(Dispersion a, Vec3 by) { return a + Dispersion{by.x, by.y * (1 - a.single)}; }
inline Dispersion clamped(Dispersion a, Bounds bounds) {
  return {clamped(a.width, bounds), clamped(a.height, {0, 180}), a.single};
}

template <>
struct Codec<Dispersion> {
  static bool accepts(const Value& value) { return value.list() != nullptr || as_number(value); }
  static void read(const Value& value, Dispersion& out, const Rules& rules, Reader& reader);
  static Value write(const Dispersion& in, Seconds time);
  static Shape shape(const Rules& rules);
};

/// What is uniformly distributed over the dispersion.
enum class SprayLaw { automatic, angles, tangents, round };
constexpr std::string_view names_of(SprayLaw) { return "auto angles tangents round"; }

/// A unit vector for one particle, around a direction of any length; +y if that is zero.
Vec3 sprayed(Vec3 direction, Dispersion dispersion, SprayLaw law, RandomKey particle);

/// The key `yaw_pitch`: two angles, each uniform, with the pitch softened so that the poles are less crowded.
struct YawAndPitch {
  Animated<Degrees> yaw = 45;
  Animated<Degrees> pitch = 45;
  bool upright = false;

  void describe(Table& table);
  Vec3 sprayed(Vec3 direction, Seconds time, RandomKey particle) const;
};

}  // namespace fxreel
