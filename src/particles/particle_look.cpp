#include "particles/particle_look.hpp"

#include <fmt/format.h>

#include "base/failure.hpp"
#include "base/maths.hpp"
#include "particles/particle_channel.hpp"
#include "particles/particle_view.hpp"

namespace fxreel {

namespace {

/// A turn about the axis of brightness in YIQ. Godot applies its matrix transposed, so even white takes a
/// colour.
Color with_hue_turned(Color color, Degrees angle) {
  const Vec2 turn = maths::heading(angle);
  const Vec3 luma{0.299, 0.587, 0.114};
  const auto column = [&](Vec3 unit, Vec3 quarter) {
    return luma + (unit - luma) * turn.x + quarter * turn.y;
  };
  const Vec3 turned = column({1, 0, 0}, {0.168, 0.330, -0.497}) * color.r +
                      column({0, 1, 0}, {-0.328, 0.035, 0.292}) * color.g +
                      column({0, 0, 1}, {1.250, -1.050, -0.203}) * color.b;
  return clamped(Color{turned.x, turned.y, turned.z, color.a}, {});
}

}  // namespace

void OverLife::describe(Table& table) {
  table.add("color", color, "Multiplies the colour.").otherwise("white");
  table.add("opacity", opacity, "Multiplies the alpha.").within(0, 1).otherwise("1");
  table.add("size", size, "Multiplies the size.").within(0, 10'000).otherwise("1");
  table.add("spin", spin, "Multiplies the rate of spin.").within(-10'000, 10'000).otherwise("1");
  table.add("size_x", size_x, "Multiplies its size along its own x.").within(0, 10'000).otherwise("1");
  table.add("size_y", size_y, "Multiplies its size along its own y.").within(0, 10'000).otherwise("1");
  table.add("ring_width", ring_width, "Multiplies the width of its `ring`.").within(0, 10'000).otherwise("1");
  table.add("speed", motion.speed, "Multiplies the velocity that its forces give it.")
      .within(0, 1000)
      .otherwise("1");
  table.add("drag", motion.drag, "Multiplies the `drag`.").within(0, 1000).otherwise("1");
}

void OverStrand::describe(Table& table) {
  table.add("color", color, "Multiplies the colour.").otherwise("white");
  table.add("size", size, "Multiplies the size.").within(0, 10'000).otherwise("1");
}

void ParticleDissolve::describe(Table& table) {
  table.add("over_life", over_life, "From whole at 0 to gone at 1.").within(0, 1).otherwise("[0, 1]");
  table.add("texture", texture, "A map whose dark parts go first.").otherwise(R"(`"noise"`)");
  table.add("scale", scale, "How much of the map lies over a particle. Under 1, each gets a part of its own.")
      .within(0.01, 100)
      .otherwise("0.5 for built-in noise, else 1");
  table.add("edge", edge, "The width of a glowing edge, as a share of the map's range.").within(0, 1);
  table.add("edge_color", edge_color, "The edge's colour.");
}

void ParticleRing::describe(Table& table) {
  table.add("arc", arc, "How far it reaches around, half to each side of the particle's +x.")
      .unit(Unit::degrees)
      .within(0, 360);
  table.add("edge", edge, "The line that stays a circle where it narrows.");
  look.describe(table, "2");
}

void ParticleLook::describe(Table& table) {
  table.add("size", size, "A particle's diameter at birth.").length();
  table.add("end_size", end_size, "Its diameter at the end of its life.").length().otherwise("its `size`");
  table.add("size_x", size_x, "Multiplies its size along its own x.").within(0, 10'000);
  table.add("size_y", size_y, "Multiplies its size along its own y.").within(0, 10'000);
  table.add("natural_size", natural_size,
            "Makes `size` a factor on its texture's size, at one point a pixel.");
  table
      .add("width", width, "Its size along its own x, in place of `size`. Its texture keeps its proportions.")
      .unit(Unit::points)
      .otherwise("none");
  table.add("height", height, "Its size along its own y, whatever its texture's proportions.")
      .unit(Unit::points)
      .otherwise("none");
  table.add("pivot", pivot, "The point of its sprite that lies on it, as fractions from the bottom left.")
      .within(-100, 100);
  table.add("color", color, "Its colour at birth.");
  table.add("end_color", end_color, "Its colour at the end of its life.").otherwise("its `color`");
  table.add("palette", palette, "Each particle is multiplied by one of these colours.")
      .items({.min = 1})
      .otherwise("none");
  table
      .add("color_range", color_range, "Each particle is multiplied by a colour from anywhere on this curve.")
      .otherwise("none");
  table.add("hue", hue, "Turns its hue, by Godot's formula.").unit(Unit::degrees).otherwise("none");
  table.add("tint", tint, "Multiplies all its particles as it stands now, not as at their births.");
  table.add("gain", gain, "Multiplies their red, green and blue in the same way, up to white.")
      .within(0, 1000)
      .shorthand(Shorthand::every_axis);
  table.add("angle", angle, "How its sprite is turned at birth.").unit(Unit::degrees);
  table.add("spin", spin, "How fast its sprite turns.").unit(Unit::degrees_per_second);
  table.add("align", align,
            "Points its sprite's +x the way that it flies. `angle` then turns it from there.");
  table.add("face_heading", face_heading,
            "Points its sprite's +x the way that it was sent, as `motion.direction` turns that.");
  table.add("turn", turn, "Turns its sprite further.").unit(Unit::degrees).otherwise("none");
  table.add("spin_acceleration", spin_acceleration, "How much its `spin` grows each second.")
      .unit(Unit::degrees_per_second);
  table.add("tumble", tumble, "How fast it turns in three dimensions, about an axis of its own.")
      .unit(Unit::degrees_per_second);
  table.add("over_life", over_life, "Curves from birth, at 0, to the end of its life, at 1.")
      .otherwise("none");
  table.add("over_strand", over_strand, "Curves from the first of a `cycle.strand`, at 0, to the last, at 1.")
      .otherwise("none");
  table.add("shape", shape, "A `soft_disc` fades linearly to its rim.");
  table.add("ring", ring, "Draws it as a ring or an arc in place of the shape.").otherwise("none");
  table
      .add("texture", texture,
           "An image or a sprite file to draw in place of the shape, or several, of which each takes one.")
      .items({1, limits::particle_textures})
      .otherwise("none");
  table
      .add("animation", animation,
           "Which of a sprite file's animations plays, in a loop unless there is a `flip_book`.")
      .otherwise("as for a `sprite`");
  table.add("filter", filter, "`nearest` keeps the hard edges of pixel art, as `auto` does for Aseprite's.");
  table.add("flip_book", flip_book, "Plays the texture as a grid of frames.").otherwise("none");
  flow.describe(table);
  table.add("dissolve", dissolve, "Eats it away over its life.").otherwise("none");
  table
      .add("refraction", refraction,
           "It is unseen, and pushes what is behind it outwards by up to this much.")
      .unit(Unit::points)
      .within(-1000, 1000)
      .otherwise("none");
  table.add("shader", shader, "Paints each one in place of its shape, and gets the `texture`.")
      .otherwise("none");
  table.add("stretch", stretch, "Draws it as a streak over the way that its velocity covers in this time.")
      .unit(Unit::seconds)
      .within(0, 1000);
  table
      .add("depth_fade", depth_fade,
           "Particles are invisible at the first z on the canvas, and whole at the second.")
      .unit(Unit::points)
      .otherwise("none");
  table.add("flat", flat,
            "As in a 2D engine, depth does not show, and sprites stretch and mirror with their space.");
  table.add("newest_behind", newest_behind, "Draws new particles behind old ones.");
  table
      .add("draw_cycle", draw_cycle,
           "Draws them by their births' times within this period, as an engine draws its slots.")
      .unit(Unit::seconds)
      .within(1e-4, limits::seconds)
      .otherwise("none");
}

void ParticleLook::check(Findings& findings) const {
  if (flip_book && textures().empty()) findings.error("flip_book", R"(this needs a "texture")");
  if (animation &&
      std::ranges::none_of(textures(), [](const SpriteFile& file) { return file.sheet != nullptr; }))
    findings.error("animation", R"(this needs a sprite file as its "texture")");
  if (ring && (!textures().empty() || dissolve || refraction || flow.moves()))
    findings.error(
        "ring",
        R"(a ring takes no "dissolve" or "refraction", and has its own "texture", "scroll" and "distortion")");
  if (shader && (ring || flip_book || dissolve || refraction || flow.moves()))
    findings.error(
        "shader",
        R"(it does all the painting, so it takes no "ring", "flip_book", "dissolve", "refraction", "scroll" or "distortion")");
  if (depth_fade && depth_fade->x == depth_fade->y)
    findings.error("depth_fade", "the two depths must differ");
}

std::span<const SpriteFile> ParticleLook::textures() const {
  const auto* one = std::get_if<SpriteFile>(&texture);
  return one != nullptr ? std::span(one, one->is_given() ? 1 : 0)
                        : std::span(std::get<std::vector<SpriteFile>>(texture));
}

void ParticleLook::prepare(Findings& findings) {
  try {
    if (!textures().empty()) art = std::make_shared<const ParticleArt>(textures(), animation, flip_book);
  } catch (const Failure& failure) {
    findings.error(animation ? "animation" : "texture", failure.what());
  }
  if (shader && art && !art->is_one_image())
    findings.error("shader", R"(its "texture" must be one still image)");
}

void ParticleLook::fit_to_loop(LoopFit& fit) {
  ring ? ring->look.fit_to_loop(fit) : flow.fit_to_loop(fit);
  if (shader) shader->fit_to_loop(fit);
}

bool ParticleLook::changes_with_age() const {
  if (width || height || hue || turn || spin_acceleration != 0 || dissolve || shader || over_life.size_x ||
      over_life.size_y || over_life.ring_width || (art && art->is_animated()) ||
      tumble.values() != std::vector<Range>{0})
    return true;
  return end_size || end_color || over_life.color || over_life.opacity || over_life.size || flip_book ||
         spin.values() != std::vector<Range>{0};
}

Color ParticleLook::color_of(const LiveParticle& particle, Seconds age, Seconds delay) const {
  const Seconds born = particle.birth - delay;
  const double lived = fraction_lived(particle, age);
  Color shade = end_color ? mix(color.at(born), end_color->at(born), lived) : color.at(born);
  if (color_range) shade = shade * color_range->at(particle.random.uniform(ParticleChannel::color_range));
  if (particle.tint != LiveParticle().tint)
    shade = shade * Color{particle.tint[0] / 255.0, particle.tint[1] / 255.0, particle.tint[2] / 255.0};
  if (!palette.empty()) {
    const double choice =
        particle.random.uniform(ParticleChannel::shade) * static_cast<double>(palette.size());
    shade = shade * palette[static_cast<std::size_t>(choice)];
  }
  if (over_life.color) shade = shade * over_life.color->at(lived);
  if (hue) shade = with_hue_turned(shade, hue->drawn(particle.random, ParticleChannel::hue, born).at(lived));
  if (over_strand.color) shade = shade * over_strand.color->at(OverStrand::place_of(particle));
  return over_life.opacity ? shade.faded(over_life.opacity->at(lived)) : shade;
}

void ParticleLook::visit(const ParticlePool& pool, const Moment& moment,
                         const ParticleVisitor& visitor) const {
  const ParticleView showing(*this, pool, moment);
  pool.visit_at(moment.scene_time, [&](const LiveParticle& particle, Vec3 position) {
    Particle shown = showing.shown(particle, position);
    shown.color.a *= moment.opacity;
    visitor(shown);
  });
}

}  // namespace fxreel
