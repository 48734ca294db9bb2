#pragma once

#include <vector>

#include "draw/shaders.hpp"
#include "param/morph.hpp"

namespace fxreel {

/// The keys `colors` and `stops` of a gradient.
struct ColorRamp {
  Morph<Color, MorphKind::gradient> colors{Color{0, 0, 0, 1}, Color::white()};
  std::vector<double> stops;

  void describe(Table& table, std::string_view colors_sentence);
  void check(Findings& findings) const;
  std::vector<GradientStop> at(Seconds time) const;
};

}  // namespace fxreel
