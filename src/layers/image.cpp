#include "draw/painter.hpp"
#include "layers/picture_fit.hpp"
#include "param/codecs.hpp"

namespace fxreel {
namespace {

struct ImageLayer final : Layer {
  ImageFile file;
  PictureFit picture;

  void describe(Table& table) override {
    table.add("file", file, "A PNG, JPEG, WebP or TIFF file, relative to the scene.").required();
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
    if (std::optional<Sheet> sheet = picture.sheet(moment, file.texture)) painter.sheet(std::move(*sheet));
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
