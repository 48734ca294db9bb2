#pragma once

#include <memory>
#include <optional>

#include "draw/painted_rect.hpp"
#include "layers/box_size.hpp"

namespace fxreel {

enum class ImageFit { cover, contain, stretch };
constexpr std::string_view names_of(ImageFit) { return "cover contain stretch"; }

enum class ImageFilter { smooth, nearest };
constexpr std::string_view names_of(ImageFilter) { return "smooth nearest"; }

/// How an image or a video lies in its box. `natural` is its size at one point a pixel.
struct PictureFit {
  std::optional<BoxSize> size;
  ImageFit fit = ImageFit::cover;
  Animated<Vec2> focus = Vec2{0.5, 0.5};
  ImageFilter filter = ImageFilter::smooth;
  Animated<Color> color = Color::white();

  void describe(Table& table);
  Footprint footprint(Seconds time, Vec2 frame_size, Vec2 natural) const;
  /// As `Layer::picture_area`.
  Rect area(const Moment& moment, Vec2 natural) const;
  /// The part that shows, if any does.
  std::optional<PaintedRect> rect(const Moment& moment, std::shared_ptr<const Texture> texture) const;
};

}  // namespace fxreel
