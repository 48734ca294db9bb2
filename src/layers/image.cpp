#include "draw/painter.hpp"
#include "draw/vector_rect.hpp"
#include "layers/picture_fit.hpp"
#include "materials/texture_flow.hpp"
#include "param/codecs.hpp"

namespace fxreel {
namespace {

struct ImageLayer final : Layer {
  ImageFile file;
  PictureFit picture;
  std::optional<Vec2> tile;
  TextureFlow flow;

  void describe(Table& table) override {
    table
        .add("file", file, "A PNG, JPEG, WebP, AVIF, TIFF, GIF, BMP, TGA or SVG file, relative to the scene.")
        .required();
    picture.describe(table);
    table.add("tile", tile, "Repeats it over its box at this size, in place of its `fit`.")
        .unit(Unit::points)
        .within(0.01, limits::coordinate)
        .shorthand(Shorthand::every_axis)
        .otherwise("none");
    flow.describe(table);
  }

  void fit_to_loop(LoopFit& fit) override { flow.fit_to_loop(fit); }

  Footprint footprint(Seconds time, Vec2 frame_size) const override {
    return picture.footprint(time, frame_size, pixels());
  }

  std::optional<Rect> picture_area(const Moment& moment) const override {
    return tile ? moment.box : picture.area(moment, pixels());
  }

  void draw(const Moment& moment, Painter& painter) const override {
    std::optional<PaintedRect> rect = picture.rect(moment, file.texture);
    if (rect && (tile || flow.moves())) {
      let_flow(*rect, moment, painter);
    } else if (rect && file.texture->vector) {
      rect = with_vector_image(std::move(*rect), *file.texture->vector, moment.pose, painter.projection());
    }
    if (rect) painter.rect(std::move(*rect));
  }

 private:
  Vec2 pixels() const { return natural_size(*file.texture); }

  void let_flow(PaintedRect& rect, const Moment& moment, const Painter& painter) const {
    const Vec2 repeats = rect.box.size() * reciprocal(tile.value_or(Vec2{1, 1}));
    if (tile) rect.uv = {{0, 1}, {repeats.x, 1 - repeats.y}};  // from the bottom left
    Input& image = rect.paint.inputs.front();
    image.source = sharp_at(file.texture, tile.value_or(moment.picture->size()) * painter.pixels_per_point());
    if (tile || flow.scroll != Vec2{}) image.wrap = Wrap::repeat;
    rect.paint.shader = shader::Image{flow.at(moment.time)};
    rect.paint.inputs.push_back(noise_input());
  }
};

}  // namespace

LayerType image_type() {
  return LayerType::of<ImageLayer>(
      "image", "A picture from a file. Its children's percentages follow its fit and crop.");
}

}  // namespace fxreel
