#include "base/failure.hpp"
#include "base/maths.hpp"
#include "base/vector_image.hpp"
#include "draw/painter.hpp"
#include "layers/picture_fit.hpp"
#include "param/codecs.hpp"
#include "sprites/sprite_animation.hpp"
#include "world/lifetime.hpp"
#include "world/loop_fit.hpp"
#include "world/world.hpp"

namespace fxreel {
namespace {

struct SpriteLayer final : Layer {
  SpriteFile file;
  AnimationChoice choice;
  double speed = 1;
  PictureFit picture;

  void describe(Table& table) override {
    table
        .add("file", file,
             "An Aseprite file, or the JSON of an atlas from TexturePacker, Aseprite or fxreel.")
        .required();
    table
        .add("animation", choice.name,
             "A tag, an atlas's animation, or what its frames are called before their numbers.")
        .otherwise("all frames, or an atlas's first animation");
    table.add("loop", choice.loops, "Without it, the last frame stays.");
    table.add("fps", choice.fps, "Plays the frames at one rate.")
        .unit(Unit::per_second)
        .within(0.001, limits::fps)
        .otherwise("the file's durations, else 12");
    table.add("speed", speed, "Multiplies its pace; 0 keeps the first frame.").within(0, 1000);
    picture.describe(table);
  }

  void prepare(const Value& written, Reader& reader) override {
    if (written.find("filter") == nullptr && file.sheet && file.sheet->is_from_aseprite)
      picture.filter = ImageFilter::nearest;
    try {
      animation_ = std::make_shared<const SpriteAnimation>(SpriteAnimation::of(file, choice));
    } catch (const Failure& failure) {
      Findings(reader, written).error(choice.name ? "animation" : "file", failure.what());
    }
  }

  void fit_to_loop(LoopFit& fit) override {
    const Lifetime lifetime = lifetime_of(fit.scene(), *fit.layer());
    if (speed == 0 || animation_->frames.size() == 1 || lifetime.appears > 0 || lifetime.ends < fit.period())
      return;
    if (!choice.loops) {
      if (frame_at(lifetime, 0).number != frame_at(lifetime, fit.period()).number)
        fit.refuse("it plays once, and ends on another frame than it starts on");
      return;
    }
    const double fitted =
        LoopFit::whole(fit.period() * speed / animation_->length()) * animation_->length() / fit.period();
    fit.report_rounding("speed", speed, fitted, Unit::none);
    speed = fitted;
  }

  Footprint footprint(Seconds time, Vec2 frame_size) const override {
    Footprint footprint = picture.footprint(time, frame_size, pixels());
    footprint.box = footprint.box.moved(-footprint.box.at({animation_->pivot.x, 1 - animation_->pivot.y}));
    return footprint;
  }

  std::optional<Rect> picture_area(const Moment& moment) const override {
    return picture.area(moment, pixels());
  }

  void draw(const Moment& moment, Painter& painter) const override {
    if (std::optional<PaintedRect> rect = picture.rect(moment, frame_at(moment).texture))
      painter.rect(std::move(*rect));
  }

  Value::Object inspect(const Moment& moment) const override { return {{"frame", frame_at(moment).number}}; }
  void hash_state(const Moment& moment, Hasher& hasher) const override {
    hasher.add(static_cast<double>(frame_at(moment).number));
  }

 private:
  Vec2 pixels() const { return natural_size(*animation_->frames.front().texture); }

  const SpriteAnimation::Frame& frame_at(const Moment& moment) const {
    return frame_at(lifetime_of(moment.world->scene(), moment.layer), moment.scene_time);
  }

  /// It starts once the layer is there and its own clock has reached 0.
  const SpriteAnimation::Frame& frame_at(const Lifetime& lifetime, Seconds time) const {
    constexpr Seconds slack = 1e-6;  // a frame that falls on a change must not miss it by rounding
    const Seconds played = (time - std::max(lifetime.appears, lifetime.clock_zero)) * speed + slack;
    return animation_->frames[static_cast<std::size_t>(
        animation_->played_by(choice.loops ? maths::wrap(played, animation_->length()) : played))];
  }

  std::shared_ptr<const SpriteAnimation> animation_;
};

}  // namespace

LayerType sprite_type() {
  return LayerType::of<SpriteLayer>("sprite", "Plays an animation from an Aseprite file or a sprite atlas.");
}

}  // namespace fxreel
