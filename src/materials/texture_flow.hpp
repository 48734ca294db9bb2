#pragma once

#include "draw/paint.hpp"
#include "param/animated.hpp"

namespace fxreel {

class LoopFit;

struct Distortion {
  Animated<double> amount = 0.1;
  Vec2 repeats{1, 1};
  Vec2 scroll{0, 0.5};

  void describe(Table& table);
};

/// The keys that slide a texture and bend it.
struct TextureFlow {
  Vec2 scroll;
  std::optional<Distortion> distortion;

  void describe(Table& table);
  void fit_to_loop(LoopFit& fit);

  bool moves() const { return scroll != Vec2{} || distortion; }
  shader::Flow at(Seconds time) const;
};

/// The built-in noise, as the shaders read it.
Input noise_input();

}  // namespace fxreel
