#include "draw/projection.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/maths.hpp"

namespace fxreel {

double eye_distance(Vec2 canvas) { return canvas.y / 2 * std::numbers::sqrt3; }

Projection::Projection(Vec2 canvas, const Rect& window, PixelSize size, const CameraView& camera)
    : middle_(canvas * 0.5),
      inverse_distance_(1 / eye_distance(canvas)),
      scale_{size.width / window.size().x, -size.height / window.size().y},
      eye_pixel_((middle_ - Vec2{window.min.x, window.max.y}) * scale_),
      size_(size),
      output_(size),
      camera_(camera) {
  aim(ViewSpace::world);
}

void Projection::aim(ViewSpace space) {
  space_ = space;
  const CameraView seen = view();
  const Vec2 right = maths::heading(-seen.roll) * seen.zoom;
  eye_ = at_depth(middle_) + seen.travel;
  x_axis_ = right * scale_;
  y_axis_ = left_of(right) * scale_;
}

Vec2 Projection::heading(Degrees angle) const {
  const Degrees clockwise = view().roll - angle;
  return clockwise == 0 ? Vec2{1, 0} : maths::heading(clockwise);
}

Projection Projection::in(ViewSpace space) const {
  Projection aimed = *this;
  if (space != space_) aimed.aim(space);
  return aimed;
}

Projection Projection::supersampled(int factor) const {
  Projection finer = *this;
  finer.supersampling_ = factor;
  return finer;
}

Projection Projection::finished() const {
  Projection plain = *this;
  plain.eye_pixel_ = (eye_pixel_ - margin_) * (1.0 / supersampling_);
  plain.scale_ = scale_ * (1.0 / supersampling_);
  plain.size_ = plain.output_ = {output_.width / supersampling_, output_.height / supersampling_};
  plain.margin_ = {};
  plain.supersampling_ = 1;
  plain.aim(space_);
  return plain;
}

Projection Projection::with_camera(const CameraView& camera) const {
  Projection seen = *this;
  seen.camera_ = camera;
  seen.aim(space_);
  return seen;
}

Projection Projection::with_parallax(Vec2 factor, Vec2 origin) const {
  Projection lagging = *this;
  const Vec2 from_origin = middle_ + camera_.travel.xy() - origin;
  lagging.camera_.travel = camera_.travel + at_depth(from_origin * (factor - Vec2{1, 1}));
  lagging.aim(space_);
  return lagging;
}

Projection Projection::widened(PixelSize before, PixelSize after) const {
  Projection wider = *this;
  wider.eye_pixel_ = eye_pixel_ + before.as_vector();
  wider.margin_ = margin_ + before.as_vector();
  wider.size_ = {before.width + size_.width + after.width, before.height + size_.height + after.height};
  return wider;
}

Projection Projection::widened_over(const Rect& pixels) const {
  constexpr double longest_side = 8192;  // pixels
  constexpr double step = 64;            // keeps the dither in place, and the size steady from frame to frame
  const auto margin = [](double beyond, double side) {
    const double most = std::floor(std::clamp((longest_side - side) / 2, 0.0, 2 * side + step) / step);
    return static_cast<int>(std::clamp(std::ceil((beyond - 1e-3) / step), 0.0, most) * step);
  };
  const Vec2 size = size_.as_vector();
  return widened({margin(-pixels.min.x, size.x), margin(-pixels.min.y, size.y)},
                 {margin(pixels.max.x - size.x, size.x), margin(pixels.max.y - size.y, size.y)});
}

Projection Projection::for_scene(Vec2 canvas, const Rect& window, const CameraView& camera) const {
  Projection other(canvas, window, output_, camera);
  other.eye_pixel_ = other.eye_pixel_ + margin_;
  other.margin_ = margin_;
  other.supersampling_ = supersampling_;
  other.size_ = size_;
  return other;
}

}  // namespace fxreel
