#pragma once

#include "base/color.hpp"
#include "import/libgdx/effect_file.hpp"
#include "param/range.hpp"

namespace fxreel::libgdx {

/// Straight lines between points, over a life or a duration from 0 to 1.
template <class T>
struct Timeline {
  struct Point {
    double time;
    T value;
  };

  bool changes() const { return points.size() > 1; }
  T at(double time) const {
    for (std::size_t i = 1; i < points.size(); ++i) {
      const Point& before = points[i - 1];
      if (points[i].time > time && time >= before.time)
        return mix(before.value, points[i].value, (time - before.time) / (points[i].time - before.time));
    }
    return (time < points.front().time ? points.front() : points.back()).value;
  }

  std::vector<Point> points;  // one or more, in order
};

/// A value that its timeline takes from `low`, at 0, to `high`, at 1. One that is not active is 0.
struct Quantity {
  /// Its least and its greatest where the timeline has some value.
  Range range_at(double share) const;
  double greatest() const;

  bool active = false;
  Range low;
  Range high;
  bool relative = false;
  bool independent = false;
  Timeline<double> scaling{{{0, 1}}};
  Location where;
};

enum class SpawnShape { point, line, square, ellipse };
constexpr std::string_view names_of(SpawnShape) { return "point line square ellipse"; }
enum class EllipseSide { both, top, bottom };
constexpr std::string_view names_of(EllipseSide) { return "both top bottom"; }
enum class SpriteMode { single, random, animated };
constexpr std::string_view names_of(SpriteMode) { return "single random animated"; }

/// In the file's units: milliseconds, pixels and degrees.
struct Emitter {
  /// Throws `InvalidInput`.
  static Emitter of(const EmitterText& text);

  Range delay;
  Range duration;
  int least = 0;
  int most = 0;
  Quantity emission;
  Quantity life;
  Quantity life_offset;
  Range x_offset;
  Range y_offset;
  SpawnShape shape = SpawnShape::point;
  bool edges = false;
  EllipseSide side = EllipseSide::both;
  Quantity spawn_width;
  Quantity spawn_height;
  Quantity x_scale;
  Quantity y_scale;
  Quantity velocity;
  Quantity angle;
  Quantity rotation;
  Quantity wind;
  Quantity gravity;
  Timeline<Color> tint;
  Quantity transparency;
  bool attached = false;
  bool continuous = false;
  bool aligned = false;
  bool additive = false;
  bool premultiplied = false;
  SpriteMode sprite_mode = SpriteMode::single;
  Location where;
};

}  // namespace fxreel::libgdx
