#include "draw/painter.hpp"
#include "draw/vector_rect.hpp"
#include "layers/picture_fit.hpp"
#include "param/codecs.hpp"

namespace fxreel {
namespace {

struct ImageLayer final : Layer {
  ImageFile file;
  PictureFit picture;

  void describe(Table& table) override {
    table
        .add("file", file, "A PNG, JPEG, WebP, AVIF, TIFF, GIF, BMP, TGA or SVG file, relative to the scene.")
        .required();
    picture.describe(table);
  }

  void fit_to_loop(LoopFit& /*fit*/) override {}  // only keyframes change it

  Footprint footprint(Seconds time, Vec2 frame_size) const override {
    return picture.footprint(time, frame_size, pixels());
  }

  std::optional<Rect> picture_area(const Moment& moment) const override {
    return picture.area(moment, pixels());
  }

  void draw(const Moment& moment, Painter& painter) const override {
    std::optional<PaintedRect> rect = picture.rect(moment, file.texture);
    if (rect && file.texture->vector)
      rect = with_vector_image(std::move(*rect), *file.texture->vector, moment.pose, painter.projection());
    if (rect) painter.rect(std::move(*rect));
  }

 private:
  Vec2 pixels() const { return natural_size(*file.texture); }
};

}  // namespace

LayerType image_type() {
  return LayerType::of<ImageLayer>(
      "image", "A picture from a file. Its children's percentages follow its fit and crop.");
}

}  // namespace fxreel
