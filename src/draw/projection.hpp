#pragma once

#include "base/image.hpp"

namespace fxreel {

/// A point on screen before the perspective division, which keeps lines straight and clipping linear.
struct Projected {
  Vec2 scaled;   // the pixel, times w
  double w = 1;  // distance from the eye; 1 at the canvas's plane

  Vec2 pixel() const { return scaled * (1 / w); }
  /// How many pixels it would move by a step, if the perspective stayed as it is here.
  Vec2 pixels_along(const Projected& step) const { return (step.scaled - pixel() * step.w) * (1 / w); }
};

constexpr Projected operator+(const Projected& a, const Projected& b) {
  return {a.scaled + b.scaled, a.w + b.w};
}
constexpr Projected operator-(const Projected& a, const Projected& b) {
  return {a.scaled - b.scaled, a.w - b.w};
}
constexpr Projected operator*(const Projected& a, double factor) { return {a.scaled * factor, a.w * factor}; }

/// The bounds of what passes the eye, which stretches without end.
constexpr Rect everywhere{{-1e9, -1e9}, {1e9, 1e9}};

/// Things nearer to the eye than this `w` are cut off. The vertex shader has the same figure.
constexpr double nearest_w = 0.01;

/// How far the eye is from the canvas's plane, for a 60 degree vertical field of view.
double eye_distance(Vec2 canvas);

/// From canvas space (points, y up, z towards the viewer) to pixels (y down). z = 0 maps 1:1.
class Projection {
 public:
  /// `window` is the part of the canvas's plane that fills the output.
  Projection(Vec2 canvas, const Rect& window, PixelSize size);

  Projected project(Vec3 point) const {
    const double w = 1 - point.z * inverse_distance_;
    return {eye_pixel_ * w + (point.xy() - eye_) * scale_, w};
  }
  /// At the canvas's plane.
  double pixels_per_point() const { return -scale_.y; }
  PixelSize size() const { return size_; }
  /// The same view with more pixels to the left and above, and to the right and below.
  Projection widened(PixelSize before, PixelSize after) const;

 private:
  Vec2 eye_;
  double inverse_distance_;
  Vec2 scale_;
  Vec2 eye_pixel_;
  PixelSize size_;
};

}  // namespace fxreel
