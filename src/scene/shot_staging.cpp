#include "scene/shot_staging.hpp"

namespace fxreel {

Screen frame_as_screen(Vec2 canvas, CanvasFit fit, const Screen& screen) {
  const Stage stage = stage_for(canvas, fit, screen);
  if (stage.frame == stage.window) return screen;
  // Between bars there is no whole number of pixels, so this makes up a screen that is fine enough.
  constexpr double longest_side = 1U << 30U;
  const double scale = std::floor(longest_side / std::max(canvas.x, canvas.y));
  const PixelSize size{static_cast<int>(std::lround(canvas.x * scale)),
                       static_cast<int>(std::lround(canvas.y * scale))};
  const Rect safe = stage.safe_area;
  return {size, {(canvas.y - safe.max.y) * scale, safe.min.y * scale, safe.min.x * scale}};
}

}  // namespace fxreel
