#pragma once

#include "param/range.hpp"
#include "particles/particle_pool.hpp"

namespace fxreel {

/// What is drawn at random for an emitter's particle. Stored hashes depend on the numbers, so add only at the
/// end.
enum class EmitterChannel {
  life,
  direction,
  speed,
  place_x,
  place_y,
  radial,
  tangential,
  radius,
  end_radius,
  orbit,
  size,
  end_size,
  angle,
  end_angle,
  color,
  end_color,
};

inline double drawn_for(const LiveParticle& particle, Range range, EmitterChannel channel) {
  return range.is_fixed() ? range.min : range.at(particle.random.uniform(channel));
}

enum class EmitterMode { gravity, radius };
constexpr std::string_view names_of(EmitterMode) { return "gravity radius"; }

enum class YAxis { up, down };
constexpr std::string_view names_of(YAxis) { return "up down"; }

/// How an emitter's particles set out and move, by cocos2d's rules. Positions are from where the emitter
/// stood at their birth, along the file's own axes.
struct EmitterMotion {
  Range life = 1;
  EmitterMode mode = EmitterMode::gravity;
  Range direction{80, 100};
  YAxis y_axis = YAxis::up;
  Range speed = 100;
  Vec2 area;
  Vec2 gravity;
  Range radial_acceleration;
  Range tangential_acceleration;
  Range radius = 100;
  std::optional<Range> end_radius;
  Range orbit;

  void describe(Table& table);

  Seconds life_of(RandomKey random) const {
    return std::max(life.at(random.uniform(EmitterChannel::life)), 0.0);
  }
  LiveParticle born_at(Seconds time, RandomKey random) const;
  /// By a span that ends at a scene time.
  void move(LiveParticle& particle, Seconds span, Seconds until) const;
  /// From the file's axes to the layer's.
  Vec3 upright(Vec3 vector) const { return y_axis == YAxis::up ? vector : Vec3{vector.x, -vector.y, 0}; }
  /// The way that it was launched, in the layer's space.
  Degrees heading_of(const LiveParticle& particle) const;

 private:
  void place_in_orbit(LiveParticle& particle, Seconds age) const;
};

}  // namespace fxreel
