#include "scene/shot_staging.hpp"

namespace fxreel {

Stage SceneViewport::stage_of(Vec2 canvas, CanvasFit fit) const {
  Stage stage = stage_for(canvas, fit, screen);
  if (output != SceneViewport().output)
    stage.window = {stage.window.at(output.min), stage.window.at(output.max)};
  return stage;
}

SceneViewport SceneViewport::inside(Vec2 canvas, CanvasFit fit) const {
  const Stage stage = stage_for(canvas, fit, screen);
  if (stage.frame == stage.window) return *this;
  // Between bars there is no whole number of pixels, so this makes up a screen that is fine enough.
  constexpr double longest_side = 1U << 30U;
  const double scale = std::floor(longest_side / std::max(canvas.x, canvas.y));
  const PixelSize size{static_cast<int>(std::lround(canvas.x * scale)),
                       static_cast<int>(std::lround(canvas.y * scale))};
  const Rect safe = stage.safe_area;
  const Rect window = stage_of(canvas, fit).window;
  const Vec2 per_point{1 / canvas.x, 1 / canvas.y};
  return {{size, {(canvas.y - safe.max.y) * scale, safe.min.y * scale, safe.min.x * scale}},
          {window.min * per_point, window.max * per_point}};
}

}  // namespace fxreel
