#include "world/stage.hpp"

#include <numeric>

namespace fxreel {

Stage stage_for(Vec2 canvas, CanvasFit fit, const Screen& screen) {
  // In lowest terms, so that all resolutions of one shape round alike.
  const int common = std::gcd(screen.size.width, screen.size.height);
  const Vec2 shape = PixelSize{screen.size.width / common, screen.size.height / common}.as_vector();
  const bool wider = shape.x * canvas.y > shape.y * canvas.x;
  const bool keeps_height = wider != (fit == CanvasFit::cover);
  const Vec2 size = keeps_height ? Vec2{canvas.y * shape.x / shape.y, canvas.y}
                                 : Vec2{canvas.x, canvas.x * shape.y / shape.x};

  const Rect window = Rect::centered(size).moved(canvas * 0.5);
  const Rect frame = fit == CanvasFit::contain ? Rect{{}, canvas} : window;
  const Vec2 pixels = screen.size.as_vector();
  const Vec2 low = Vec2{screen.insets.sides / pixels.x, screen.insets.bottom / pixels.y} * size;
  const Vec2 high = Vec2{screen.insets.sides / pixels.x, screen.insets.top / pixels.y} * size;
  return {frame, intersection(frame, {window.min + low, window.max - high}), window};
}

}  // namespace fxreel
