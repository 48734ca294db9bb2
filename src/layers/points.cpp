#include "base/maths.hpp"
#include "draw/painter.hpp"
#include "layers/box_size.hpp"
#include "param/codecs.hpp"
#include "param/range.hpp"
#include "view/endless_field.hpp"
#include "world/loop_fit.hpp"

namespace fxreel {
namespace {

enum class Channel { x, y, velocity_x, velocity_y, size, depth, shade, life };

/// Which point a slot holds.
struct PointLife {
  RandomKey random;
  double phase = 0;  // the share of its life that it has lived
  Seconds lifetime = 0;
};

/// A point in the layer's own space.
struct Mote {
  Vec3 position;
  Vec2 velocity;
  Seconds age = 0;
  double size = 0;
  double brightness = 0;  // 0 at birth, 1 at half its life and 0 again at its end
  RandomKey random;
};

struct Slots {
  int first = 0;
  int end = 0;
};

struct PointsLayer final : Layer {
  int count = 100;
  Range size = 2;
  Animated<Color> color = Color::white();
  std::vector<Color> palette;
  Animated<double> max_alpha = 0.25;
  Range life = 10;
  Vec2 max_speed{10, 10};
  Vec2 drift;
  std::optional<bool> wrap;
  BoxSize area;
  Range depth = 0;
  SpriteShape shape = SpriteShape::disc;
  ImageFile texture;

  void describe(Table& table) override {
    table.add("count", count, "How many are alive at any time.").within(0, limits::particles);
    table.add("size", size, "A point's diameter.").length();
    table.add("color", color, "Their colour. It multiplies the palette and the texture.");
    table.add("palette", palette, "Each point takes one of these colours at birth.")
        .items({.min = 1})
        .otherwise("none");
    table.add("max_alpha", max_alpha, "A point fades in to this at half its life, and out again.")
        .within(0, 1);
    table.add("life", life, "How long until a point is reborn elsewhere.")
        .unit(Unit::seconds)
        .within(0.001, limits::seconds);
    table
        .add("max_speed", max_speed, "On each axis, a point's velocity is drawn between minus and plus this.")
        .unit(Unit::points_per_second)
        .within(0, limits::coordinate)
        .shorthand(Shorthand::every_axis);
    table.add("drift", drift, "A velocity that all share, as in a current.").unit(Unit::points_per_second);
    table
        .add("wrap", wrap,
             "A point that leaves the area comes back at the opposite side, so that none empties.")
        .otherwise("true if they drift");
    table.add("area", area, "Where they are born.").length();
    table.add("depth", depth, "A point's z. Nearer ones look larger and faster; all depths fill the area.")
        .unit(Unit::points);
    table.add("shape", shape, "A `soft_disc` fades linearly to its rim.");
    table.add("texture", texture, "An image to draw in place of the shape.").otherwise("none");
  }

  LayerTraits traits() const override { return {.most_particles = static_cast<double>(count)}; }
  Footprint footprint(Seconds time, Vec2 frame_size) const override {
    return footprint_of(area, time, frame_size);
  }

  /// Each slot then has a whole number of lives in a lap, and the same ones in every lap.
  void fit_to_loop(LoopFit& fit) override {
    period_ = fit.period();
    const Range fitted{period_ / lives_a_lap(life.min), period_ / lives_a_lap(life.max)};
    if (life.is_fixed()) return fit.report_rounding("life", life.min, fitted.min, Unit::seconds);
    fit.report_change(
        "life",
        measure(life.min, Unit::none) + " to " + measure(life.max, Unit::seconds) + " becomes " +
            (fitted.is_fixed() ? ""
                               : "whole fractions of the loop, " + measure(fitted.min, Unit::none) + " to ") +
            measure(fitted.max, Unit::seconds));
  }

  void draw(const Moment& moment, Painter& painter) const override {
    constexpr int most_kept = 20'000;  // a picture holds 44 bytes for each
    const bool deferred = count > most_kept && depth.is_fixed();
    const auto all = static_cast<std::size_t>(count);
    SpriteBatch batch(painter.projection(), {shape, texture.texture}, deferred ? 0 : all);
    const std::optional<EndlessField> endless = EndlessField::of(moment, painter.projection());
    if (endless) endless->check_copies(first_particles(moment), count);
    const auto add = [&batch](const Particle& particle) {
      batch.add(particle.position, particle.size, particle.color);
      batch.identify(particle.identity);
    };
    if (deferred) {
      batch.defer(all,
                  [field = *this, moment, endless](SpriteBatch& run, std::size_t first, std::size_t end) {
                    field.add_sprites(moment, {static_cast<int>(first), static_cast<int>(end)}, endless, run);
                  });
    } else if (depth.is_fixed()) {
      for_each_in_view(moment, {0, count}, endless, add);
    } else {
      std::vector<Particle> particles;
      for_each_in_view(moment, {0, count}, endless,
                       [&particles](const Particle& particle) { particles.push_back(particle); });
      std::stable_sort(particles.begin(), particles.end(),
                       [](const Particle& a, const Particle& b) { return a.position.z < b.position.z; });
      std::ranges::for_each(particles, add);
    }
    painter.sprites(std::move(batch));
  }

  void visit_particles(const Moment& moment, const ParticleVisitor& visit) const override {
    for_each_particle(moment, {0, count}, moment.opacity, visit);
  }

  void hash_state(const Moment& moment, Hasher& hasher) const override {
    for (int slot = 0; slot < count; ++slot) {
      const Mote mote = mote_of(life_in(slot, moment), moment);
      hasher.add(mote.position).add(mote.age).add(mote.size);
    }
  }

 private:
  double lives_a_lap(Seconds lifetime) const { return std::max(1.0, std::floor(period_ / lifetime + 0.5)); }

  /// Each slot holds one point after another. The slots' phases are evenly staggered, which keeps the
  /// total brightness steady, and a point is a pure function of the time, which makes seeking free.
  PointLife life_in(int slot, const Moment& moment) const {
    Seconds lifetime = life.is_fixed() ? life.min : life.at(moment.random.child(slot).uniform(Channel::life));
    const double generations = period_ > 0 ? lives_a_lap(lifetime) : 0;
    if (period_ > 0) lifetime = period_ / generations;
    const double lives = moment.time / lifetime + 1 - (slot + 0.5) / count;
    double generation = std::floor(lives);
    const double phase = lives - generation;
    if (period_ > 0) generation = maths::wrap(generation, generations);
    const auto birth_number = static_cast<std::uint64_t>(static_cast<std::int64_t>(generation)) *
                                  static_cast<std::uint64_t>(count) +
                              static_cast<std::uint64_t>(slot);
    return {moment.random.child(static_cast<std::int64_t>(birth_number)), phase, lifetime};
  }

  Mote mote_of(const PointLife& point, const Moment& moment) const {
    const auto [random, phase, lifetime] = point;

    Mote mote{.age = phase * lifetime, .brightness = 1 - std::abs(2 * phase - 1), .random = random};
    mote.size = size.is_fixed() ? size.min : size.at(random.uniform(Channel::size));
    mote.velocity = drift + max_speed * Vec2{random.symmetric(Channel::velocity_x),
                                             random.symmetric(Channel::velocity_y)};
    const double z = depth.is_fixed() ? depth.min : depth.at(random.uniform(Channel::depth));
    // The eye's field of view widens with distance, so the area must too.
    const Rect home =
        z == 0 ? moment.box : moment.box.grown(moment.box.size() * (-0.5 * z / moment.eye_distance));
    const Vec2 birthplace{random.uniform(Channel::x), random.uniform(Channel::y)};
    const Vec2 travel = mote.velocity * mote.age;
    if (wrap.value_or(drift != Vec2{})) {
      const Rect ring = home.grown(Vec2{0.5, 0.5} * mote.size);  // so that it is out of sight when it jumps
      mote.position = at_depth(wrapped(ring.at(birthplace) + travel, ring), z);
    } else {
      mote.position = at_depth(home.at(birthplace) + travel, z);
    }
    return mote;
  }

  static Vec2 wrapped(Vec2 point, const Rect& ring) {
    const auto along = [](double offset, double side) { return side > 0 ? maths::wrap(offset, side) : 0; };
    return ring.min +
           Vec2{along(point.x - ring.min.x, ring.size().x), along(point.y - ring.min.y, ring.size().y)};
  }

  /// Inlined whole, so that what a sprite does not need is never worked out.
  [[gnu::flatten]] void add_sprites(const Moment& moment, Slots slots,
                                    const std::optional<EndlessField>& endless, SpriteBatch& batch) const {
    for_each_in_view(moment, slots, endless, [&batch](const Particle& particle) {
      batch.add(particle.position, particle.size, particle.color);
    });
  }

  /// Enough to stand for them all.
  std::vector<Particle> first_particles(const Moment& moment) const {
    std::vector<Particle> sample;
    for_each_particle(moment, {0, std::min(count, 256)}, 1,
                      [&sample](const Particle& each) { sample.push_back(each); });
    return sample;
  }

  template <class Visitor>
  void for_each_in_view(const Moment& moment, Slots slots, const std::optional<EndlessField>& endless,
                        const Visitor& visit) const {
    if (!endless) return for_each_particle(moment, slots, 1, visit);
    for_each_particle(moment, slots, 1, [&](const Particle& particle) { endless->repeat(particle, visit); });
  }

  template <class Visitor>
  void for_each_particle(const Moment& moment, Slots slots, double opacity, const Visitor& visit) const {
    const Color peak = color.at(moment.time).faded(max_alpha.at(moment.time) * opacity);
    const double scale = moment.pose.mean_scale();
    // One point is a long chain of steps that wait for each other. In three short loops, the CPU overlaps
    // many.
    constexpr int run = 64;
    std::array<PointLife, run> lives;
    std::array<Mote, run> motes;
    for (int first = slots.first; first < slots.end; first += run) {
      const auto size_of_run = static_cast<std::size_t>(std::min(run, slots.end - first));
      for (std::size_t i = 0; i < size_of_run; ++i) lives[i] = life_in(first + static_cast<int>(i), moment);
      for (std::size_t i = 0; i < size_of_run; ++i) motes[i] = mote_of(lives[i], moment);
      for (const Mote& mote : std::span(motes).first(size_of_run)) {
        Color shade = peak.faded(mote.brightness);
        if (!palette.empty()) {
          const double choice = mote.random.uniform(Channel::shade) * static_cast<double>(palette.size());
          shade = shade * palette[static_cast<std::size_t>(choice)];
        }
        visit(Particle{moment.pose.point(mote.position), moment.pose.direction(at_depth(mote.velocity)),
                       mote.age, mote.size * scale, shade, mote.random});
      }
    }
  }

  Seconds period_ = 0;  // of its loop, if it is in one
};

}  // namespace

LayerType points_type() {
  return LayerType::of<PointsLayer>(
      "points", "A field of ambient points that drift, fade in and out, and are reborn elsewhere.");
}

}  // namespace fxreel
