#pragma once

#include "draw/painter.hpp"
#include "materials/strip_look.hpp"
#include "world/layer.hpp"

namespace fxreel {

/// Which line of a band stays where it is as the band narrows.
enum class BandEdge { middle, inner, outer };
constexpr std::string_view names_of(BandEdge) { return "middle inner outer"; }

/// How one strip differs from its look.
struct StripPiece {
  double scale = 1;  // of its width and its tiles
  Color tint = Color::white();
  StripStyle style;
  // For a part of a longer strip, in canvas points: the length before it, and that of the whole.
  double before = 0;
  std::optional<double> whole;
  bool ends_in_a_point = false;
};

struct ArcShape {
  double radius = 0;  // of its middle line at its full width
  Degrees from = 0;
  Degrees to = 360;
  BandEdge edge = BandEdge::middle;
};

/// The two ends of a blade at one instant, on the canvas.
using BladeEnds = std::array<Vec3, 2>;

/// Gathers the strips that have one look at one time into one draw.
class StripPainter {
 public:
  StripPainter(const StripLook& look, const Moment& moment, double usual_width, Painter& painter);

  /// The widest of its two ends, before any curve.
  double width() const { return std::max(width_, end_width_); }

  /// Through points on the canvas, facing the viewer.
  void line(std::span<const Vec3> points, const StripPiece& piece);
  /// Around the origin of a pose, in its plane. The piece's scale is only of the width.
  void arc(const ArcShape& arc, const Transform& pose, const StripPiece& piece);
  /// What a blade has swept, measured along its second end, towards which it narrows.
  void sweep(std::span<const BladeEnds> blades, const StripPiece& piece);

  void finish() &&;

 private:
  /// At a share of the whole length.
  double width_at(double share) const;
  Color color_at(double share) const;
  /// How far the texture runs over a whole strip of some length, in the look's points.
  double repeats_over(double length, Closure closure) const;
  /// Visits places along some points, often enough for the look's curves: the point before, the share of the
  /// way to the next, and that of the whole length.
  template <class Point, class Visitor>
  void walk(std::span<const Point> points, const StripPiece& piece, double whole, const Visitor& visit) const;

  const StripLook& look_;
  const Moment& moment_;
  Painter& painter_;
  double width_;
  double end_width_;
  Vec2 taper_;
  Color color_;
  Color end_color_;
  bool is_linear_;  // all changes along it are
  double largest_scale_ = 0;
  std::vector<StripPoint> points_;  // kept for its memory
  Triangles triangles_;
};

double length_along(std::span<const Vec3> points);
double length_along(std::span<const BladeEnds> blades);

}  // namespace fxreel
