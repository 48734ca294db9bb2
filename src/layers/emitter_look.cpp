#include "layers/emitter_look.hpp"

#include "base/vector_image.hpp"
#include "param/codecs.hpp"

namespace fxreel {
namespace {

Color varied(Color mean, const std::vector<double>& variance, RandomKey random) {
  const auto channel = [&](double level, std::size_t index) {
    return variance[index] == 0 ? level
                                : std::clamp(level + variance[index] * random.symmetric(index), 0.0, 1.0);
  };
  return {channel(mean.r, 0), channel(mean.g, 1), channel(mean.b, 2), channel(mean.a, 3)};
}

RandomKey key_for(const LiveParticle& particle, EmitterChannel channel) {
  return particle.random.child(static_cast<std::int64_t>(channel));
}

/// A hose's default sprite, as an image, so that every blend treats it like any other.
Texture soft_disc_texture() {
  constexpr int side = 128;
  Image image({side, side});
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const double out_by = length(Vec2{x + 0.5, y + 0.5} * (2.0 / side) - Vec2{1, 1});
      const auto level = static_cast<std::uint8_t>(std::lround(255 * std::max(1 - out_by, 0.0)));
      image.at(x, y) = {level, level, level, level};
    }
  }
  return {std::move(image), Hasher().add("an emitter's soft disc").finish()};
}

}  // namespace

void EmitterLook::describe(Table& table) {
  const auto add_variance = [&table](std::string_view key, std::vector<double>& member,
                                     std::string_view sentence) {
    table.add(key, member, sentence).within(0, 1000).items({4, 4});
  };
  table.add("size", size, "A particle's width at birth. Below 0 counts as 0.").unit(Unit::points);
  table.add("end_size", end_size, "Its width at the end of its life.")
      .unit(Unit::points)
      .otherwise("as at birth");
  table.add("color", color, "Its colour at birth.");
  add_variance("color_variance", color_variance,
               "How far red, green, blue and alpha each stray from that, either way.");
  table.add("end_color", end_color, "Its colour at the end of its life.").otherwise("as at birth");
  add_variance("end_color_variance", end_color_variance, "The same for `end_color`.");
  table.add("angle", angle, "How its sprite is turned at birth.").unit(Unit::degrees);
  table.add("end_angle", end_angle, "How it is turned at the end of its life.")
      .unit(Unit::degrees)
      .otherwise("as at birth");
  table.add("face_direction", face_direction,
            "Gravity mode: at birth it is turned the way that it is launched, in place of `angle`.");
  table.add("texture", texture, "Its image.").otherwise("a soft disc");
  table.add("texture_fit", texture_fit,
            "The image is stretched over a square, or keeps its shape with `size` as its width.");
  table.add("blend_source", blend_source,
            "OpenGL's factor for the particle. A `blend` other than `normal` replaces the pair.");
  table.add("blend_destination", blend_destination, "OpenGL's factor for what is behind it.");
}

double EmitterLook::size_of(const LiveParticle& particle, double lived) const {
  const double first = std::max(drawn_for(particle, size, EmitterChannel::size), 0.0);
  return end_size ? mix(first, std::max(drawn_for(particle, *end_size, EmitterChannel::end_size), 0.0), lived)
                  : first;
}

Color EmitterLook::color_of(const LiveParticle& particle, double lived) const {
  const Color first = varied(color, color_variance, key_for(particle, EmitterChannel::color));
  if (!end_color) return first;
  return mix(first, varied(*end_color, end_color_variance, key_for(particle, EmitterChannel::end_color)),
             lived);
}

Degrees EmitterLook::angle_of(const LiveParticle& particle, double lived, const EmitterMotion& motion) const {
  const Degrees first = drawn_for(particle, angle, EmitterChannel::angle);
  const Degrees turn = end_angle ? drawn_for(particle, *end_angle, EmitterChannel::end_angle) - first : 0;
  return (face_direction && motion.mode == EmitterMode::gravity ? motion.heading_of(particle) : first) +
         turn * lived;
}

SpriteStyle EmitterLook::sprite_style() const {
  SpriteStyle style;
  style.texture = std::make_shared<const Texture>(texture.texture ? blend().prepared(*texture.texture)
                                                                  : blend().prepared(soft_disc_texture()));
  const Vec2 pixels = natural_size(*style.texture);
  style.proportions = Vec2{1, texture_fit == TextureFit::square ? 1 : pixels.y / pixels.x};
  return style;
}

}  // namespace fxreel
