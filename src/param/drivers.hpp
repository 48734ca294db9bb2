#pragma once

#include <functional>
#include <vector>

#include "base/random.hpp"
#include "param/animated.hpp"
#include "param/range.hpp"

namespace fxreel {

/// Smooth seeded noise about a value.
struct Wiggle {
  Animated<Vec3> amount;
  Value base;  // stands for the key, which its parameter reads
  double rate = 2;
  int octaves = 1;
  std::int64_t seed = 0;
  Shorthand shorthand = Shorthand::none;  // of the parameter that it moves
  RandomKey random;
  double turns_a_lap = 0;  // if it is in a loop

  void describe(Table& table);
  Vec3 offset_at(Seconds time) const;
};

/// A value that follows the level of a sound.
struct SoundDrive {
  std::string sound;
  Value ends;  // stands for the key, which its parameter reads
  std::optional<Range> band;
  Seconds release = 0.1;
  std::function<double(Seconds)> level;  // on the value's own clock; empty until its scene is bound

  void describe(Table& table);
};

struct Drivers {
  std::vector<Wiggle> wiggles;  // which add up
  std::optional<SoundDrive> sound;
};

std::vector<Parameter> wiggle_parameters();
std::vector<Parameter> sound_drive_parameters();

}  // namespace fxreel
