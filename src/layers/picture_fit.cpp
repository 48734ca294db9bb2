#include "layers/picture_fit.hpp"

#include "param/codecs.hpp"

namespace fxreel {

void PictureFit::describe(Table& table) {
  table.add("size", size, "The box that it is fitted into.").length().otherwise("one point a pixel");
  table.add("fit", fit, "In a box of another shape: crop it, leave margins, or distort it.");
  table
      .add("focus", focus,
           "The spot that a crop keeps as central as it can, as fractions from the bottom left.")
      .within(0, 1);
  table.add("filter", filter, "`nearest` keeps the hard edges of pixel art.");
  table.add("color", color, "Multiplies its colours.");
}

Footprint PictureFit::footprint(Seconds time, Vec2 frame_size, Vec2 natural) const {
  return size ? footprint_of(*size, time, frame_size) : Footprint{Rect::centered(natural)};
}

Rect PictureFit::area(const Moment& moment, Vec2 natural) const {
  const Rect& box = moment.box;
  if (fit == ImageFit::stretch) return box;
  const Vec2 ratio{box.size().x / natural.x, box.size().y / natural.y};
  const Vec2 whole =
      natural * (fit == ImageFit::cover ? std::max(ratio.x, ratio.y) : std::min(ratio.x, ratio.y));
  if (fit == ImageFit::contain) return Rect::centered(whole).moved(box.center());
  const Vec2 wanted = box.center() - whole * focus.at(moment.time);
  const Vec2 lowest = box.max - whole;
  const Vec2 corner{std::min(std::max(wanted.x, lowest.x), box.min.x),
                    std::min(std::max(wanted.y, lowest.y), box.min.y)};
  return Rect{corner, corner + whole};
}

std::optional<PaintedRect> PictureFit::rect(const Moment& moment,
                                            std::shared_ptr<const Texture> texture) const {
  const Rect whole = *moment.picture;
  const Rect shown = intersection(moment.box, whole);
  if (shown.empty()) return std::nullopt;
  const auto uv_at = [&whole](Vec2 point) {  // an image's first row is its top
    return Vec2{(point.x - whole.min.x) / whole.size().x, (whole.max.y - point.y) / whole.size().y};
  };
  Rect uv{uv_at(shown.min), uv_at(shown.max)};
  // A pixel's centre often lies exactly between two texels. Rounding must not decide which it takes.
  const Vec2 pixels = texture->image.size().as_vector();
  if (filter == ImageFilter::nearest && !texture->vector) uv = uv.moved(reciprocal(pixels) * (1.0 / 128));
  const Input input{std::move(texture),
                    filter == ImageFilter::nearest ? Sampling::nearest : Sampling::mipmap};
  return PaintedRect{shown, uv, {.shader = shader::Image(), .inputs = {input}}, color.at(moment.time)};
}

}  // namespace fxreel
