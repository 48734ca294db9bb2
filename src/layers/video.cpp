#include "draw/painter.hpp"
#include "layers/picture_fit.hpp"
#include "playback/playback.hpp"
#include "world/world.hpp"

namespace fxreel {
namespace {

/// A frame is drawn once, so a chain of mipmaps would cost more than it saves. Instead it is halved until
/// under two texels fall on a pixel. Bilinear sampling at exactly two is a halving, so a zoom never pops.
struct Reduction {
  int halvings = 0;
  Sampling sampling = Sampling::mipmap;  // which a rectangle near its own size gives up by itself
};

Reduction reduction_for(const RectView& view, PixelSize pixels) {
  const bool recedes = view.at({1, 0}).w != view.at({0, 0}).w || view.at({0, 1}).w != view.at({0, 0}).w;
  if (recedes) return {};
  Vec2 texels = pixels.as_vector() * view.fraction_per_pixel();  // under one pixel
  Reduction reduction;
  constexpr double two = 2 - 1e-6;
  constexpr int most_halvings = 16;
  for (; std::min(texels.x, texels.y) > two && reduction.halvings < most_halvings; texels = texels * 0.5)
    ++reduction.halvings;
  const double most = std::max(texels.x, texels.y);
  if (most > 1.25 && most < 2.5) reduction.sampling = Sampling::linear;
  return reduction;
}

struct VideoLayer final : Layer {
  Playback footage;
  PictureFit picture;

  void describe(Table& table) override {
    footage.describe(table);
    picture.describe(table);
  }

  void check(Findings& findings) const override { footage.check(findings); }
  void fit_to_loop(LoopFit& fit) override { footage.fit_to_loop(fit); }
  LayerTraits traits() const override { return {.playback = &footage}; }

  Footprint footprint(Seconds time, Vec2 frame_size) const override {
    return picture.footprint(time, frame_size, footage.video().format_of(0).shown_size);
  }

  std::optional<Rect> picture_area(const Moment& moment) const override {
    const Vec2 first = footage.video().format_of(0).shown_size;
    const Vec2 shown =
        footage.video().sections.size() > 1 ? footage.video().format_of(frame_at(moment)).shown_size : first;
    if (picture.size || shown == first) return picture.area(moment, shown);
    // Nobody asked for this box, so a picture of another shape is neither cropped nor stretched to it.
    return PictureFit{.fit = ImageFit::contain}.area(moment, shown);
  }

  void draw(const Moment& moment, Painter& painter) const override {
    const RectView view(*moment.picture, moment.pose, painter.projection());
    if (!view.has_area()) return;
    const FrameNumber frame = frame_at(moment);
    const Reduction reduction = picture.filter == ImageFilter::nearest
                                    ? Reduction{0, Sampling::nearest}
                                    : reduction_for(view, footage.video().format_of(frame).pixels);
    const FootageRequest request{footage.cut.file.index, frame, field_at(moment), reduction.halvings};
    std::optional<PaintedRect> rect =
        picture.rect(moment, moment.world->footage().frame(request, this, moment.scene_time));
    if (!rect) return;
    rect->paint.inputs.front().sampling = reduction.sampling;
    painter.rect(std::move(*rect));
  }

  Value::Object inspect(const Moment& moment) const override {
    const FrameNumber frame = frame_at(moment);
    return {{"frame", frame}, {"file_time", footage.video().times[static_cast<std::size_t>(frame)]}};
  }

  void hash_state(const Moment& moment, Hasher& hasher) const override {
    hasher.add(static_cast<double>(frame_at(moment)));
    if (field_at(moment) == VideoField::second) hasher.add("second field");
  }

 private:
  static FrameNumber frame_at(const Moment& moment) {
    return FootageClock(moment.world->scene(), moment.layer).frame_at(moment.scene_time);
  }

  VideoField field_at(const Moment& moment) const {
    return footage.video().field_at(
        FootageClock(moment.world->scene(), moment.layer).file_time(moment.scene_time));
  }
};

}  // namespace

LayerType video_type() {
  return LayerType::of<VideoLayer>(
      "video", "Footage from a file, with its sound. Its children's percentages follow its fit and crop.");
}

}  // namespace fxreel
