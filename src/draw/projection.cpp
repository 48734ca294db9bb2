#include "draw/projection.hpp"

#include <numbers>

namespace fxreel {

double eye_distance(Vec2 canvas) { return canvas.y / 2 * std::numbers::sqrt3; }

Projection::Projection(Vec2 canvas, const Rect& window, PixelSize size)
    : eye_(canvas * 0.5),
      inverse_distance_(1 / eye_distance(canvas)),
      scale_{size.width / window.size().x, -size.height / window.size().y},
      eye_pixel_((eye_ - Vec2{window.min.x, window.max.y}) * scale_),
      size_(size) {}

Projection Projection::widened(PixelSize before, PixelSize after) const {
  Projection wider = *this;
  wider.eye_pixel_ = eye_pixel_ + before.as_vector();
  wider.size_ = {before.width + size_.width + after.width, before.height + size_.height + after.height};
  return wider;
}

}  // namespace fxreel
