#pragma once

#include <array>
#include <cmath>

#include "base/color.hpp"
#include "base/random.hpp"
#include "surfaces/segment.hpp"
#include "world/world.hpp"

namespace fxreel {

using Tint = std::array<std::uint8_t, 3>;

inline Tint as_tint(Color color) {
  const auto byte = [](double channel) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative
    return static_cast<std::uint8_t>(channel * 255 + 0.5);
  };
  return {byte(color.r), byte(color.g), byte(color.b)};
}

/// A particle in the space that it lives in. Times are scene times. All that only shows, such as its size, is
/// worked out from its key and its age when it is drawn.
struct LiveParticle {
  Vec3 position;  // at the end of the last step, or at its death
  Vec3 velocity;
  Vec3 before;  // its position at the start of that step, or at its birth
  Seconds birth = 0;
  Seconds death = 0;
  Seconds life = 0;  // what it was given; a surface may kill it sooner
  RandomKey random;
  float heading = 0;  // degrees: the way that it was sent, and as `motion.direction` has turned that
  float scale = 1;    // of its hose at its birth, if it lives on the canvas
  SegmentId stuck_to = SegmentId::none;
  Tint tint{255, 255, 255};
  bool has_collided : 1 = false;
  bool has_moved : 1 = false;  // kept only where its speed changes over its life
  std::uint8_t place_in_strand : 6 = 0;

  static constexpr unsigned end_of_strand = 63;
};

enum class ParticleSpace { own, canvas };
constexpr std::string_view names_of(ParticleSpace) { return "own canvas"; }

/// From the space that a layer's particles live in to the canvas's.
inline Transform pose_of(ParticleSpace space, const World& world, LayerId layer, Seconds time) {
  return space == ParticleSpace::own ? world.moment(layer, time).pose : Transform();
}

/// `turn` is (cos, sin).
constexpr Vec2 turned_by(Vec2 vector, Vec2 turn) { return vector * turn.x + left_of(vector) * turn.y; }

/// Makes all of its life run faster by a factor, and leaves it as far through that at a time.
inline void hasten(LiveParticle& particle, Seconds time, double factor) {
  particle.birth = time + (particle.birth - time) / factor;
  particle.death = time + (particle.death - time) / factor;
  particle.life /= factor;
  particle.velocity = particle.velocity * factor;
}

}  // namespace fxreel
