#pragma once

#include "base/image.hpp"
#include "base/units.hpp"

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

/// Things nearer to the eye than this `w` are cut off. The vertex shader has the same path.
constexpr double nearest_w = 0.01;

/// How far the eye is from the canvas's plane, for a 60 degree vertical field of view.
double eye_distance(Vec2 canvas);

/// A camera at one time, as its departure from the view of a scene that has none.
struct CameraView {
  Vec3 travel;  // of the eye, from its place over the middle of the canvas
  double zoom = 1;
  Degrees roll = 0;
  bool operator==(const CameraView&) const = default;
};

/// The world is seen through the camera. What is on the screen stays put.
enum class ViewSpace { world, screen };

/// From canvas space (points, y up, z towards the viewer) to pixels (y down). With the camera at rest,
/// z = 0 maps 1:1.
class Projection {
 public:
  /// `window` is the part of the canvas's plane that fills the output. It starts in the world's space.
  Projection(Vec2 canvas, const Rect& window, PixelSize size, const CameraView& camera = {});

  Projected project(Vec3 point) const {
    const Vec3 seen = point - eye_;
    const double w = 1 - seen.z * inverse_distance_;
    return {eye_pixel_ * w + (x_axis_ * seen.x + y_axis_ * seen.y), w};
  }
  /// Where `w` is 1.
  double pixels_per_point() const { return -scale_.y * view().zoom; }
  /// The unit vector in pixels that shows a direction on the canvas.
  Vec2 heading(Degrees angle) const;
  PixelSize size() const { return size_; }
  /// How many of its pixels make one side of a pixel of the finished frame.
  int supersampling() const { return supersampling_; }
  Projection supersampled(int factor) const;
  /// The same view in the pixels of the finished frame, with no widening.
  Projection finished() const;
  /// The pixels of the output itself, however it has been widened.
  Rect output() const { return {margin_, margin_ + output_.as_vector()}; }
  /// The same pixels through a camera, with no parallax.
  Projection with_camera(const CameraView& camera) const;
  const CameraView& camera() const { return camera_; }
  /// The camera's, or the view at rest in the screen's space.
  CameraView view() const { return space_ == ViewSpace::world ? camera_ : CameraView{}; }

  /// The same pixels, for things in either space.
  Projection in(ViewSpace space) const;
  /// The same pixels, for things that scroll by a factor of the camera's distance from a point.
  Projection with_parallax(Vec2 factor, Vec2 origin) const;
  /// The same view with more pixels to the left and above, and to the right and below.
  Projection widened(PixelSize before, PixelSize after) const;
  /// The same view with room for some pixels, as far as a texture and sense allow.
  Projection widened_over(const Rect& pixels) const;
  bool is_widened() const { return size_ != output_; }
  /// The same pixels, however they have been widened, for another scene that fills the same output.
  Projection for_scene(Vec2 canvas, const Rect& window, const CameraView& camera) const;

 private:
  void aim(ViewSpace space);

  Vec2 middle_;  // of the canvas
  double inverse_distance_;
  Vec2 scale_;  // pixels a point, at rest
  Vec2 eye_pixel_;
  PixelSize size_;
  PixelSize output_;  // the size before any widening
  Vec2 margin_;       // the pixels added to the left and above
  CameraView camera_;
  int supersampling_ = 1;

  ViewSpace space_{};
  Vec3 eye_;  // z is from its usual distance
  Vec2 x_axis_;
  Vec2 y_axis_;
};

}  // namespace fxreel
