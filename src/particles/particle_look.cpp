#include "particles/particle_look.hpp"

#include <fmt/core.h>

#include "base/maths.hpp"
#include "particles/particle_channel.hpp"
#include "world/world.hpp"

namespace fxreel {
namespace {

double drawn_from(const Animated<Range>& range, Seconds time, RandomKey random, ParticleChannel channel) {
  const Range ends = range.at(time);
  return ends.is_fixed() ? ends.min : ends.at(random.uniform(channel));
}

double fraction_lived(const LiveParticle& particle, Seconds age) {
  return std::min(age / particle.life, 1.0);
}

/// The integral of a curve of spin from birth to each fraction of a life.
LifeCurve<double> total_of(const std::optional<LifeCurve<double>>& spin) {
  if (!spin) return {std::vector<double>{0, 1}};
  constexpr int pieces = 256;
  std::vector<double> totals{0};
  for (int i = 0; i < pieces; ++i) totals.push_back(totals.back() + spin->at((i + 0.5) / pieces) / pieces);
  return {totals};
}

int frame_of(const FlipBook& book, const LiveParticle& particle, Seconds age) {
  const double count = book.frames.value_or(book.columns * book.rows);
  const double played =
      book.fps ? age * *book.fps : std::min(fraction_lived(particle, age) * count, count - 1);
  const double first =
      book.random_start ? std::floor(particle.random.uniform(ParticleChannel::frame) * count) : 0;
  return static_cast<int>(maths::wrap(std::floor(first + played), count));
}

/// A look at one moment.
class Showing {
 public:
  Showing(const ParticleLook& look, const ParticlePool& pool, const Moment& moment)
      : look_(look),
        pool_(pool),
        moment_(moment),
        delay_(moment.scene_time - moment.time),
        scale_(moment.pose.mean_scale()),
        heading_(maths::angle_of(moment.pose.x_axis.xy())),
        stretch_(look.stretch.at(moment.time)),
        turned_(total_of(look.over_life.spin)) {}

  Particle shown(const LiveParticle& particle, Vec3 position) const {
    const Seconds age = std::max(moment_.scene_time - particle.birth, 0.0);
    Particle shown{moment_.pose.point(position), moment_.pose.direction(particle.velocity), age,
                   size_of(particle, age) * scale_, look_.color_of(particle, age, delay_of(particle))};
    if (const std::optional<Vec2>& fade = look_.depth_fade)
      shown.color.a *= std::clamp((shown.position.z - fade->x) / (fade->y - fade->x), 0.0, 1.0);
    return shown;
  }

  void add(const LiveParticle& particle, Vec3 position, SpriteBatch& batch) const {
    const Particle seen = shown(particle, position);
    const Seconds born = particle.birth - delay_of(particle);
    SpritePose pose{.trail = seen.velocity * std::min(stretch_, seen.age)};
    if (look_.texture.texture ||
        (look_.shape != SpriteShape::soft_disc && look_.shape != SpriteShape::disc)) {
      const double spin = drawn_from(look_.spin, born, particle.random, ParticleChannel::spin);
      pose.angle = heading_ + drawn_from(look_.angle, born, particle.random, ParticleChannel::angle) +
                   spin * particle.life * turned_.at(fraction_lived(particle, seen.age));
    }
    if (look_.flip_book) pose.frame = frame_of(*look_.flip_book, particle, seen.age);
    batch.add(seen.position, seen.size, seen.color, pose);
  }

 private:
  Seconds delay_of(const LiveParticle& particle) const { return delay_ + pool_.lap_of_birth(particle); }

  double size_of(const LiveParticle& particle, Seconds age) const {
    const Seconds born = particle.birth - delay_of(particle);
    const double lived = fraction_lived(particle, age);
    double size = drawn_from(look_.size, born, particle.random, ParticleChannel::size);
    if (look_.end_size)
      size = mix(size, drawn_from(*look_.end_size, born, particle.random, ParticleChannel::end_size), lived);
    return look_.over_life.size ? size * look_.over_life.size->at(lived) : size;
  }

  const ParticleLook& look_;
  const ParticlePool& pool_;
  const Moment& moment_;
  Seconds delay_;
  double scale_;
  Degrees heading_;
  Seconds stretch_;
  LifeCurve<double> turned_;
};

}  // namespace

void OverLife::describe(Table& table) {
  table.add("color", color, "Multiplies the colour.").otherwise("white");
  table.add("opacity", opacity, "Multiplies the alpha.").within(0, 1).otherwise("1");
  table.add("size", size, "Multiplies the size.").within(0, 10'000).otherwise("1");
  table.add("spin", spin, "Multiplies the rate of spin.").within(-10'000, 10'000).otherwise("1");
}

void FlipBook::describe(Table& table) {
  constexpr int most = limits::flip_book_side;
  table.add("columns", columns, "How many frames lie side by side.").within(1, most);
  table.add("rows", rows, "How many rows there are. Frames run row by row from the top left.")
      .within(1, most);
  table.add("frames", frames, "How many of them are used.").within(1, most * most).otherwise("all");
  table.add("fps", fps, "Plays them in a loop at this rate.")
      .unit(Unit::per_second)
      .within(0, limits::fps)
      .otherwise("once over each life");
  table.add("random_start", random_start, "Each particle starts at a frame of its own.");
}

void FlipBook::check(Findings& findings) const {
  if (frames > columns * rows)
    findings.error("frames",
                   fmt::format("{} by {} cells hold only {} frames", columns, rows, columns * rows));
}

void ParticleLook::describe(Table& table) {
  table.add("size", size, "A particle's diameter at birth.").length();
  table.add("end_size", end_size, "Its diameter at the end of its life.").length().otherwise("its `size`");
  table.add("color", color, "Its colour at birth.");
  table.add("end_color", end_color, "Its colour at the end of its life.").otherwise("its `color`");
  table.add("palette", palette, "Each particle is multiplied by one of these colours.")
      .items({.min = 1})
      .otherwise("none");
  table.add("angle", angle, "How its sprite is turned at birth.").unit(Unit::degrees);
  table.add("spin", spin, "How fast its sprite turns.").unit(Unit::degrees_per_second);
  table.add("over_life", over_life, "Curves from birth, at 0, to the end of its life, at 1.")
      .otherwise("none");
  table.add("shape", shape, "A `soft_disc` fades linearly to its rim.");
  table.add("texture", texture, "An image to draw in place of the shape.").otherwise("none");
  table.add("flip_book", flip_book, "Plays the texture as a grid of frames.").otherwise("none");
  table.add("stretch", stretch, "Draws it as a streak over the way that its velocity covers in this time.")
      .unit(Unit::seconds)
      .within(0, 1000);
  table
      .add("depth_fade", depth_fade,
           "Particles are invisible at the first z on the canvas, and whole at the second.")
      .unit(Unit::points)
      .otherwise("none");
}

void ParticleLook::check(Findings& findings) const {
  if (flip_book && !texture.texture) findings.error("flip_book", R"(this needs a "texture")");
  if (depth_fade && depth_fade->x == depth_fade->y)
    findings.error("depth_fade", "the two depths must differ");
}

bool ParticleLook::changes_with_age() const {
  return end_size || end_color || over_life.color || over_life.opacity || over_life.size || flip_book ||
         spin.values() != std::vector<Range>{0};
}

Color ParticleLook::color_of(const LiveParticle& particle, Seconds age, Seconds delay) const {
  const Seconds born = particle.birth - delay;
  const double lived = fraction_lived(particle, age);
  Color shade = end_color ? mix(color.at(born), end_color->at(born), lived) : color.at(born);
  if (particle.tint != LiveParticle().tint)
    shade = shade * Color{particle.tint[0] / 255.0, particle.tint[1] / 255.0, particle.tint[2] / 255.0};
  if (!palette.empty()) {
    const double choice =
        particle.random.uniform(ParticleChannel::shade) * static_cast<double>(palette.size());
    shade = shade * palette[static_cast<std::size_t>(choice)];
  }
  if (over_life.color) shade = shade * over_life.color->at(lived);
  return over_life.opacity ? shade.faded(over_life.opacity->at(lived)) : shade;
}

void ParticleLook::visit(const ParticlePool& pool, const Moment& moment,
                         const ParticleVisitor& visitor) const {
  const Showing showing(*this, pool, moment);
  pool.visit_at(moment.scene_time, [&](const LiveParticle& particle, Vec3 position) {
    Particle shown = showing.shown(particle, position);
    shown.color.a *= moment.opacity;
    visitor(shown);
  });
}

void ParticleLook::draw(const ParticlePool& pool, const Moment& moment, Painter& painter) const {
  const Showing showing(*this, pool, moment);
  SpriteStyle style{shape, texture.texture};
  if (flip_book) style.cells = PixelSize{flip_book->columns, flip_book->rows}.as_vector();
  SpriteBatch batch(painter.projection(), style, pool.particles().size());
  if (Blend::of(moment.world->scene().layer(moment.layer).keys.blend).factors() == Blend::normal()) {
    // The far ones first; in the other modes the order makes no difference.
    using Ranked = std::pair<double, const LiveParticle*>;
    std::vector<Ranked> order;
    pool.visit_at(moment.scene_time, [&](const LiveParticle& particle, Vec3 position) {
      if (const double z = moment.pose.point(position).z; !std::isnan(z)) order.emplace_back(z, &particle);
    });
    if (!std::is_sorted(order.begin(), order.end())) std::sort(order.begin(), order.end());
    for (const Ranked& ranked : order)
      showing.add(*ranked.second, pool.position_at(*ranked.second, moment.scene_time), batch);
  } else {
    pool.visit_at(moment.scene_time, [&](const LiveParticle& particle, Vec3 position) {
      showing.add(particle, position, batch);
    });
  }
  painter.sprites(std::move(batch));
}

}  // namespace fxreel
