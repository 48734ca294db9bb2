#include <deque>
#include <queue>

#include "base/maths.hpp"
#include "layers/emitter_look.hpp"
#include "param/codecs.hpp"
#include "sim/emission.hpp"
#include "sim/world.hpp"

namespace fxreel {
namespace {

/// A game refills its pool, and looks whether an emitter's time is up, once in each of these.
constexpr Seconds game_frame = 1.0 / 60;

enum class PositionType { free, grouped };
constexpr std::string_view names_of(PositionType) { return "free grouped"; }

/// A game's fixed number of places for particles.
class ParticleSlots {
 public:
  /// Takes one for a particle, unless all are taken. Births must come in order.
  bool take(Seconds birth, Seconds life, int count) {
    constexpr Seconds slack = 1e-9;  // at the usual rate, each place is free just in time
    while (!free_at_.empty() && free_at_.top() <= birth + slack) free_at_.pop();
    if (std::ssize(free_at_) >= count) return false;
    free_at_.push(birth + std::max(life, game_frame));
    return true;
  }

 private:
  std::priority_queue<Seconds, std::vector<Seconds>, std::greater<>> free_at_;
};

/// Where a moving emitter has been, on the canvas.
class EmitterTrail {
 public:
  void add(const Step& step, Seconds longest_life) {
    const auto origin_at = [&step](Seconds time) { return step.world.moment(step.layer, time).pose.origin; };
    const bool jumps = jumps_between(step.world.scene(), step.layer, step.from, step.to);
    legs_.push_back({step.from, step.to, origin_at(jumps ? step.to : step.from), origin_at(step.to)});
    while (legs_.front().to < step.from - longest_life) legs_.pop_front();
  }

  std::optional<Vec3> at(Seconds time) const {
    if (legs_.empty()) return std::nullopt;
    const Leg& leg = *std::partition_point(legs_.begin(), legs_.end() - 1, [time](const Leg& past) { return past.to < time; });
    return mix(leg.start, leg.end, std::clamp((time - leg.from) / (leg.to - leg.from), 0.0, 1.0));
  }

 private:
  struct Leg {
    Seconds from;
    Seconds to;
    Vec3 start;
    Vec3 end;
  };

  std::deque<Leg> legs_;
};

struct EmitterLayer final : Layer {
  std::string file;
  int max_particles = 100;
  std::optional<double> rate;
  std::optional<Seconds> duration;
  Seconds warmup = 0;
  PositionType position_type = PositionType::free;
  EmitterMotion motion;
  EmitterLook look;

  void describe(Table& table) override {
    table.add("file", file, "A Particle Designer `.plist` or `.pex` to take keys from; the layer's own override them.")
        .otherwise("none")
        .unhashed();
    table.add("max_particles", max_particles, "While this many are alive, no more are born.").within(0, 1'000'000);
    table.add("rate", rate, "How many are born while there is room.")
        .unit(Unit::per_second)
        .within(0, 100'000'000)
        .otherwise("`max_particles` over the middle of `life`");
    table.add("duration", duration, "How long it emits, rounded up to the next sixtieth of a second.")
        .unit(Unit::seconds)
        .within(0, limits::seconds)
        .otherwise("for ever");
    table.add("warmup", warmup, "How long it has been running when it starts.").unit(Unit::seconds).within(0, longest_lead_time);
    table.add("position_type", position_type, "When it moves, its particles stay behind or move with it.");
    motion.describe(table);
    look.describe(table);
  }

  double most_particles() const override { return max_particles; }
  bool outlasts_end() const override { return true; }
  Phase phase() const override { return Phase::particles; }
  std::optional<Seconds> lead_time() const override { return warmup; }

  void step(const Step& step) override {
    const Scene& scene = step.world.scene();
    if (!emission_) {
      emission_ = emission_in(tenure_of(scene, step.layer));
      style_ = look.sprite_style();
    }
    const RandomKey random = step.world.moment(step.layer, step.to).random;
    emission_->visit_births(step, [&](Seconds time, std::int64_t number) {
      const RandomKey key = random.child(number);
      const Seconds life = motion.life_of(key);
      if (slots_.take(time, life, max_particles) && life > 0) pool_.add(motion.born_at(time, key));
    });
    pool_.step(step, [&](LiveParticle& particle, Seconds span) { motion.move(particle, span, step.to); });
    if (position_type == PositionType::free && !stands_still(scene, step.layer)) trail_.add(step, std::max(motion.life.max, 0.0));
  }

  void draw(const Moment& moment, Painter& painter) const override {
    if (!emission_) return;
    const GameBlend blend = look.blend();
    const Degrees heading = maths::angle_of(moment.pose.x_axis.xy());
    SpriteBatch batch(painter.projection(), style_, 0);
    pool_.visit_at(moment.scene_time, [&](const LiveParticle& particle, Vec3 position) {
      const Particle seen = shown(particle, position, moment);
      batch.add(seen.position, seen.size, blend.tint(seen.color),
                {.angle = heading + look.angle_of(particle, lived(particle, seen.age), motion)});
    });
    if (batch.empty()) return;
    Node sprites = std::move(batch).finish();
    sprites.blend = blend.blend();
    // A group cross-fades, whatever its members do to what is behind them.
    painter.node(blend.fades() ? std::move(sprites) : Node(Group{std::move(sprites)}));
  }

  void visit_particles(const Moment& moment, const ParticleVisitor& visit) const override {
    pool_.visit_at(moment.scene_time, [&](const LiveParticle& particle, Vec3 position) {
      Particle seen = shown(particle, position, moment);
      seen.color.a *= moment.opacity;
      visit(seen);
    });
  }

  void hash_state(const Moment& moment, Hasher& hasher) const override { pool_.hash_state(moment.scene_time, hasher); }

 private:
  static double lived(const LiveParticle& particle, Seconds age) { return std::min(age / particle.life, 1.0); }

  Particle shown(const LiveParticle& particle, Vec3 position, const Moment& moment) const {
    const Transform& pose = moment.pose;
    const Seconds age = std::max(moment.scene_time - particle.birth, 0.0);
    return {trail_.at(particle.birth).value_or(pose.origin) + pose.direction(motion.upright(position)),
            pose.direction(motion.upright(particle.velocity)), age,
            look.size_of(particle, lived(particle, age)) * pose.mean_scale(), look.color_of(particle, lived(particle, age))};
  }

  /// Nothing where it is so high that the game fills all free places in every frame, as for a life of 0.
  std::optional<double> steady_rate() const {
    const Seconds mean_life = motion.life.at(0.5);
    if (rate) return *rate * game_frame < max_particles ? rate : std::nullopt;
    return mean_life > game_frame ? std::optional(max_particles / mean_life) : std::nullopt;
  }

  Emission emission_in(Tenure tenure) const {
    if (duration) {
      // The game emits before it looks at the time, so even a duration of 0 gets one frame.
      const Seconds span = (std::floor(*duration / game_frame + 1e-6) + 1) * game_frame - 1e-7;
      tenure.ends = std::min(tenure.ends, tenure.begins - warmup + span);
    }
    if (const std::optional<double> steady = steady_rate()) return {*steady, {}, tenure, warmup};
    return {0, {Burst{.count = max_particles, .every = game_frame}}, tenure, warmup};
  }

  std::optional<Emission> emission_;
  SpriteStyle style_;
  ParticleSlots slots_;
  ParticlePool pool_;
  EmitterTrail trail_;
};

}  // namespace

LayerType emitter_type() {
  return LayerType::of<EmitterLayer>("emitter", "A Particle Designer system, which moves and blends as it does in cocos2d.");
}

}  // namespace fxreel
