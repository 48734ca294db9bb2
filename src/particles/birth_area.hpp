#pragma once

#include "base/random.hpp"
#include "param/animated.hpp"
#include "param/codecs.hpp"
#include "param/range.hpp"

namespace fxreel {

enum class BirthShape { box, disc, ring, ball, sphere, layer, edge, points, lines };
constexpr std::string_view names_of(BirthShape) {
  return "box disc ring ball sphere layer edge points lines";
}

/// Where in its nozzle a particle is born.
struct Birthplace {
  Vec3 offset;       // from the centre
  Degrees turn = 0;  // of the way that it leaves
  Color color = Color::white();
};

/// The keys of a nozzle that give it a shape.
struct BirthArea {
  BirthShape shape = BirthShape::box;
  Animated<Vec2> size;
  std::optional<Animated<double>> depth;
  double hole = 0;
  bool by_radius = false;
  std::optional<Range> arc;
  std::optional<Degrees> spacing;
  double taper = 0;
  std::optional<Vec3> axis;
  Vec3 scale{1, 1, 1};
  Vec2 jitter;
  std::vector<Vec2> points;
  std::vector<Degrees> normals;
  std::vector<Color> colors;
  std::vector<std::vector<Vec2>> lines;
  bool turn_with_shape = false;

  void describe(Table& table);
  void check(Findings& findings) const;
  /// Follows `check`.
  void measure_lines();
  /// `index` is the particle's among those of its round, and `stretch` multiplies the shape's sides.
  Birthplace birthplace(Seconds time, RandomKey particle, int index, Vec2 stretch) const;

 private:
  struct Piece {
    Vec2 from;
    Vec2 to;
    double reached = 0;  // the length of all lines up to its end
  };

  Birthplace in_shape(Seconds time, RandomKey particle, int index) const;
  /// Within or on a round shape that runs from -1 to 1. The chances run from -1 to 1 too.
  Birthplace in_round_shape(Vec3 chance, int index) const;
  Birthplace at_a_point(double chance) const;
  Birthplace on_a_line(double chance) const;

  std::vector<Piece> pieces_;
};

}  // namespace fxreel
