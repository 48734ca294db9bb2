#pragma once

#include "base/transform.hpp"
#include "draw/projection.hpp"

namespace fxreel {

constexpr Rect unit_square{{0, 0}, {1, 1}};

/// True for what is a whole number of pixels, but for rounding.
bool is_whole(Vec2 pixels);
/// Its sign tells which way round three points lie on screen.
double turn_of(const Projected& a, const Projected& b, const Projected& c);
/// How much of each of two steps from a point one pixel covers, measured across the other step.
Vec2 steps_per_pixel(const Projected& point, const Projected& across, const Projected& up);

/// A box in a layer's own space as the screen sees it. Places in it are fractions of its sides.
class RectView {
 public:
  RectView(const Rect& box, const Transform& pose, const Projection& projection);

  Projected at(Vec2 fraction) const { return origin_ + across_ * fraction.x + up_ * fraction.y; }
  /// `z` is in points along the layer's own axis.
  Projected at(Vec2 fraction, double z) const { return at(fraction) + out_ * z; }
  /// The fraction that a point hides, as (x, y, 1) times a factor that is positive in front of the eye.
  Vec3 fraction_behind(const Projected& point) const;
  /// The same as three rows to multiply (x, y, 1) of a pixel by.
  std::array<Vec3, 3> fraction_rows() const;

  /// The bounds of a part in pixels, and of some pixels in fractions. Past the horizon they are huge.
  Rect pixels_under(const Rect& fractions) const;
  Rect fractions_under(const Rect& pixels) const;

  /// The most that one pixel covers of each side, which it does at a corner.
  Vec2 fraction_per_pixel() const;
  /// As `turn_of` gives it for the bottom left, bottom right and top left corners.
  double turn() const { return turn_of(origin_, across_, up_); }
  bool has_area() const { return std::abs(turn()) > 1e-6; }
  bool z_points_at_the_eye() const { return out_.w <= 0; }
  bool lies_on_pixel_borders() const;
  /// All the pixels that there are.
  const Rect& screen() const { return screen_; }

 private:
  Projected origin_;
  Projected across_;
  Projected up_;
  Projected out_;
  Rect screen_;
};

}  // namespace fxreel
