#pragma once

#include <span>

#include "draw/painter.hpp"
#include "param/animated.hpp"

namespace fxreel {

/// A line along an outline, half of it on each side.
struct Stroke {
  Animated<Color> color = Color::white();
  Animated<double> width = 1;

  void describe(Table& table) {
    table.add("color", color, "The line's colour.");
    table.add("width", width, "The line's width.").length();
  }

  void draw(std::span<const Vec2> outline, Closure closure, Seconds time, Painter& painter) const {
    painter.stroke(outline, closure, width.at(time), color.at(time));
  }
};

}  // namespace fxreel
