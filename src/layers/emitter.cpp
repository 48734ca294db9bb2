#include <deque>

#include "base/job_context.hpp"
#include "base/maths.hpp"
#include "layers/emitter_look.hpp"
#include "layers/particle_slots.hpp"
#include "param/codecs.hpp"
#include "particles/emission.hpp"
#include "world/step_limit.hpp"
#include "world/stepped_layer.hpp"
#include "world/world.hpp"

namespace fxreel {
namespace {

enum class PositionType { free, grouped };
constexpr std::string_view names_of(PositionType) { return "free grouped"; }

/// Where a moving emitter has been, on the canvas.
class EmitterTrail {
 public:
  void add(const Step& step, Seconds longest_life) {
    const auto origin_at = [&step](Seconds time) { return step.world.moment(step.layer, time).pose.origin; };
    const bool jumps = jumps_between(step.world.scene(), step.layer, step.from, step.to);
    legs_.push_back({step.from, step.to, origin_at(jumps ? step.to : step.from), origin_at(step.to)});
    while (legs_.front().to < step.from - longest_life) legs_.pop_front();
  }

  void move_back(Seconds span) {
    for (Leg& leg : legs_) {
      leg.from -= span;
      leg.to -= span;
    }
  }

  std::optional<Vec3> at(Seconds time) const {
    if (legs_.empty()) return std::nullopt;
    const Leg& leg = *std::partition_point(legs_.begin(), legs_.end() - 1,
                                           [time](const Leg& past) { return past.to < time; });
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

struct EmitterState {
  void start_lap() {
    pool.start_lap();
    trail.move_back(period);
  }
  std::size_t heap_bytes() const { return 2 * pool.particles().size_bytes(); }  // with its slots and trail

  std::optional<Emission> emission;  // from its first step on
  Seconds period = 0;                // of its loop, if it is in one
  std::optional<std::vector<std::int64_t>> born_in_a_lap;
  ParticleSlots slots;
  ParticlePool pool;
  EmitterTrail trail;
};

struct EmitterLayer final : SteppedLayer<EmitterState> {
  std::string file;
  int max_particles = 100;
  std::optional<double> rate;
  std::optional<Seconds> duration;
  Seconds warmup = 0;
  PositionType position_type = PositionType::free;
  EmitterMotion motion;
  EmitterLook look;

  void describe(Table& table) override {
    table
        .add("file", file,
             "A Particle Designer `.plist` or `.pex` to take keys from; the layer's own override them.")
        .otherwise("none")
        .unhashed();
    table.add("max_particles", max_particles, "While this many are alive, no more are born.")
        .within(0, limits::emitter_particles);
    table.add("rate", rate, "How many are born while there is room.")
        .unit(Unit::per_second)
        .within(0, limits::birth_rate)
        .otherwise("`max_particles` over the middle of `life`");
    table.add("duration", duration, "How long it emits, rounded up to the next sixtieth of a second.")
        .unit(Unit::seconds)
        .within(0, limits::seconds)
        .otherwise("for ever");
    table.add("warmup", warmup, "How long it has been running when it starts.")
        .unit(Unit::seconds)
        .within(0, longest_lead_time);
    table.add("position_type", position_type, "When it moves, its particles stay behind or move with it.");
    motion.describe(table);
    look.describe(table);
  }

  void prepare(const Value& /*written*/, Reader& /*reader*/) override { style_ = look.sprite_style(); }

  LayerTraits traits() const override {
    return {.outlasts_end = true,
            .most_particles = static_cast<double>(max_particles),
            .stage = StepStage::particles,
            .lead_time = warmup};
  }

  void step(const Step& step, EmitterState& state) const override {
    const Scene& scene = step.world.scene();
    if (!state.emission) state.emission = emission_in(lifetime_of(scene, step.layer));
    const RandomKey random = step.world.moment(step.layer, step.to).random;
    if (state.period > 0 && !state.born_in_a_lap) state.born_in_a_lap = admitted_in_a_lap(step, random);
    state.emission->visit_births(step, [&](Seconds time, std::int64_t number) {
      const RandomKey key = random.child(number);
      const Seconds life = motion.life_of(key);
      const bool has_room = state.born_in_a_lap ? std::ranges::binary_search(*state.born_in_a_lap, number)
                                                : state.slots.take(time, life, max_particles);
      if (has_room && life > 0) state.pool.add(motion.born_at(time, key));
    });
    state.pool.step(step,
                    [&](LiveParticle& particle, Seconds span) { motion.move(particle, span, step.to); });
    if (position_type == PositionType::free && !stands_still(scene, step.layer))
      state.trail.add(step, longest_life());
  }

  void fit_to_loop(LoopFit& fit) override {
    Emission emission = emission_in(lifetime_of(fit.scene(), *fit.layer()));
    if (emission.has_dried_up(fit.period())) return fit.refuse("it stops emitting before the loop starts");
    if (rides_on_a_body(fit.scene(), *fit.layer())) return fit.refuse("it moves with a body");
    if (!first.pool.fit_to_loop(fit, longest_life())) return;
    emission.fit_to_loop(fit);
    first.emission = emission;
    first.period = fit.period();
  }

  void draw(const Moment& moment, Painter& painter) const override {
    const GameBlend blend = look.blend();
    const Degrees heading = maths::angle_of(moment.pose.x_axis.xy());
    SpriteBatch batch(painter.projection(), style_, 0);
    state_of(moment).pool.visit_at(moment.scene_time, [&](const LiveParticle& particle, Vec3 position) {
      const Particle seen = shown(particle, position, moment);
      batch.add(seen.position, seen.size, blend.tint(seen.color),
                {.angle = heading + look.angle_of(particle, lived(particle, seen.age), motion)});
      batch.identify(particle.random);
    });
    if (batch.empty()) return;
    Node sprites = std::move(batch).finish();
    sprites.blend = blend.blend();
    // A group cross-fades, whatever its members do to what is behind them.
    painter.node(blend.fades() ? std::move(sprites) : Node(Group{std::move(sprites)}));
  }

  void visit_particles(const Moment& moment, const ParticleVisitor& visit) const override {
    state_of(moment).pool.visit_at(moment.scene_time, [&](const LiveParticle& particle, Vec3 position) {
      Particle seen = shown(particle, position, moment);
      seen.color.a *= moment.opacity;
      visit(seen);
    });
  }

  void hash_state(const Moment& moment, Hasher& hasher) const override {
    state_of(moment).pool.hash_state(moment.scene_time, hasher);
  }

 private:
  static double lived(const LiveParticle& particle, Seconds age) {
    return std::min(age / particle.life, 1.0);
  }

  Seconds longest_life() const { return std::max(motion.life.max, 0.0); }

  Particle shown(const LiveParticle& particle, Vec3 position, const Moment& moment) const {
    const Transform& pose = moment.pose;
    const Seconds age = std::max(moment.scene_time - particle.birth, 0.0);
    return {state_of(moment).trail.at(particle.birth).value_or(pose.origin) +
                pose.direction(motion.upright(position)),
            pose.direction(motion.upright(particle.velocity)), age,
            look.size_of(particle, lived(particle, age)) * pose.mean_scale(),
            look.color_of(particle, lived(particle, age))};
  }

  /// Nothing where it is so high that the game fills all free places in every frame, as for a life of 0.
  std::optional<double> steady_rate() const {
    const Seconds mean_life = motion.life.at(0.5);
    if (rate) return *rate * game_frame < max_particles ? rate : std::nullopt;
    return mean_life > game_frame ? std::optional(max_particles / mean_life) : std::nullopt;
  }

  Emission emission_in(Lifetime lifetime) const {
    if (duration) {
      // The game emits before it looks at the time, so even a duration of 0 gets one frame.
      const Seconds span = (std::floor(*duration / game_frame + 1e-6) + 1) * game_frame - 1e-7;
      lifetime.ends = std::min(lifetime.ends, lifetime.begins - warmup + span);
    }
    if (const std::optional<double> steady = steady_rate()) return {*steady, {}, lifetime, warmup};
    return {0, {Burst{.count = max_particles, .every = game_frame}}, lifetime, warmup};
  }

  /// Which births find room depends on all that came before, so it would never quite repeat. This runs the
  /// pool until it has settled, and gives the sorted numbers of one lap for every lap to use.
  std::vector<std::int64_t> admitted_in_a_lap(const Step& any, RandomKey random) const {
    const Clock& clock = any.world.clock();
    const int laps = static_cast<int>(std::ceil(longest_life() / first.period)) + 2;
    check_step_count(laps * any.world.scene().loop->steps);
    // Rounding the rate adds up to half a particle a lap, which must not leave a gap in an even stream.
    const int room = max_particles + (steady_rate() && max_particles > 0 ? laps / 2 : 0);
    ParticleSlots slots;
    std::vector<std::int64_t> numbers;
    for (int lap = 0; lap < laps; ++lap) {
      numbers.clear();
      for (StepNumber number = 1; number <= any.world.scene().loop->steps; ++number) {
        throw_if_stopped();
        const Step step{any.world, any.layer, number, clock.time_of(number - 1), clock.time_of(number)};
        first.emission->visit_births(step, [&](Seconds time, std::int64_t birth) {
          const Seconds in_lap =
              time < step.from - game_frame / 1000 ? step.to : time;  // the next lap's time 0
          if (slots.take(lap * first.period + in_lap, motion.life_of(random.child(birth)), room))
            numbers.push_back(birth);
        });
      }
    }
    std::sort(numbers.begin(), numbers.end());
    return numbers;
  }

  SpriteStyle style_;
};

}  // namespace

LayerType emitter_type() {
  return LayerType::of<EmitterLayer>(
      "emitter", "A Particle Designer system, which moves and blends as it does in cocos2d.");
}

}  // namespace fxreel
