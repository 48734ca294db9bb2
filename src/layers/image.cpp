#include "draw/painter.hpp"
#include "layers/box_size.hpp"
#include "param/codecs.hpp"

namespace fxreel {
namespace {

enum class ImageFit { cover, contain, stretch };
constexpr std::string_view names_of(ImageFit) { return "cover contain stretch"; }

enum class ImageFilter { smooth, nearest };
constexpr std::string_view names_of(ImageFilter) { return "smooth nearest"; }

struct ImageLayer final : Layer {
  ImageFile file;
  std::optional<BoxSize> size;
  ImageFit fit = ImageFit::cover;
  Animated<Vec2> focus = Vec2{0.5, 0.5};
  ImageFilter filter = ImageFilter::smooth;
  Animated<Color> color = Color::white();

  void describe(Table& table) override {
    table.add("file", file, "A PNG, JPEG, WebP or TIFF file, relative to the scene.").required();
    table.add("size", size, "The box that it is fitted into.").length().otherwise("one point a pixel");
    table.add("fit", fit, "In a box of another shape: crop it, leave margins, or distort it.");
    table
        .add("focus", focus,
             "The spot that a crop keeps as central as it can, as fractions from the bottom left.")
        .within(0, 1);
    table.add("filter", filter, "`nearest` keeps the hard edges of pixel art.");
    table.add("color", color, "Multiplies its colours.");
  }

  Footprint footprint(Seconds time, Vec2 frame_size) const override {
    return size ? footprint_of(*size, time, frame_size) : Footprint{Rect::centered(pixels())};
  }

  std::optional<Rect> picture_area(const Moment& moment) const override {
    const Rect& box = moment.box;
    if (fit == ImageFit::stretch) return box;
    const Vec2 ratio{box.size().x / pixels().x, box.size().y / pixels().y};
    const Vec2 whole =
        pixels() * (fit == ImageFit::cover ? std::max(ratio.x, ratio.y) : std::min(ratio.x, ratio.y));
    if (fit == ImageFit::contain) return Rect::centered(whole).moved(box.center());
    const Vec2 wanted = box.center() - whole * focus.at(moment.time);
    const Vec2 lowest = box.max - whole;
    const Vec2 corner{std::min(std::max(wanted.x, lowest.x), box.min.x),
                      std::min(std::max(wanted.y, lowest.y), box.min.y)};
    return Rect{corner, corner + whole};
  }

  void draw(const Moment& moment, Painter& painter) const override {
    const Rect whole = *moment.picture;
    const Rect shown = intersection(moment.box, whole);
    if (shown.empty()) return;
    const auto uv_at = [&whole](Vec2 point) {  // an image's first row is its top
      return Vec2{(point.x - whole.min.x) / whole.size().x, (whole.max.y - point.y) / whole.size().y};
    };
    Rect uv{uv_at(shown.min), uv_at(shown.max)};
    // A pixel's centre often lies exactly between two texels. Rounding must not decide which it takes.
    if (filter == ImageFilter::nearest) uv = uv.moved(Vec2{1 / pixels().x, 1 / pixels().y} * (1.0 / 128));
    const Input input{file.texture, filter == ImageFilter::nearest ? Sampling::nearest : Sampling::mipmap};
    painter.sheet({shown, uv, {.shader = "image", .inputs = {input}}, color.at(moment.time)});
  }

 private:
  Vec2 pixels() const { return file.texture->image.size().as_vector(); }
};

}  // namespace

LayerType image_type() {
  return LayerType::of<ImageLayer>(
      "image", "A picture from a file. Its children's percentages follow its fit and crop.");
}

}  // namespace fxreel
