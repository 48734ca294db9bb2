#include <fmt/format.h>

#include <limits>

#include "particles/cycle_births.hpp"
#include "particles/emission.hpp"
#include "particles/gather.hpp"
#include "particles/nursery.hpp"
#include "particles/odometer.hpp"
#include "particles/particle_drawing.hpp"
#include "particles/particle_look.hpp"
#include "particles/spawn.hpp"
#include "particles/spray.hpp"
#include "particles/trails.hpp"
#include "world/stepped_layer.hpp"
#include "world/world.hpp"

namespace fxreel {
namespace {

struct HoseState {
  void start_lap() {
    pool.start_lap();
    odometer.start_lap();
    trails.move_back(pool.period());
  }
  std::size_t heap_bytes() const {
    return pool.particles().size_bytes() + trails.heap_bytes() + rounds.heap_bytes();
  }

  std::optional<Emission> emission;  // from its first step on
  Odometer odometer;
  CycleBirths rounds;
  std::optional<Integral> paced;  // the total of its `pace`, from its first step on
  ParticlePool pool;
  Trails trails;
  SpotWatch birthplaces;
  std::shared_ptr<const OpaqueSpots> targets;  // of its `gather`
};

struct HoseLayer final : SteppedLayer<HoseState> {
  std::optional<Animated<double>> rate;
  std::optional<Animated<double>> rate_over_distance;
  std::vector<Burst> bursts;
  std::optional<Cycle> cycle;
  std::optional<Spawn> spawn;
  Seconds warmup = 0;
  bool face_camera = false;
  ParticleSpace space = ParticleSpace::own;
  std::optional<LayerRef<>> scaled_by;
  Spray spray;
  Forces forces;
  std::optional<ParticleMotion> motion;
  std::optional<Animated<double>> pace;
  Collide collide;
  std::optional<Gather> gather;
  ParticleLook look;
  std::optional<TrailLook> trail;

  void describe(Table& table) override {
    table.add("rate", rate, "How many particles leave the nozzle.")
        .unit(Unit::per_second)
        .within(0, limits::birth_rate)
        .otherwise("100, or 0 with `bursts`, `cycle`, `spawn` or `rate_over_distance`");
    table
        .add("rate_over_distance", rate_over_distance,
             "How many leave it for each point that it travels on the canvas.")
        .within(0, 1000)
        .otherwise("none");
    table.add("bursts", bursts, "Many at one instant, besides the rate.")
        .items({.max = limits::bursts})
        .otherwise("none");
    table.add("cycle", cycle, "Births in rounds, as in a game engine, besides the rate.").otherwise("none");
    table.add("spawn", spawn, "Its particles are born from those of another hose.").otherwise("none");
    table.add("warmup", warmup, "How long it has been running when it starts.")
        .unit(Unit::seconds)
        .within(0, longest_lead_time);
    spray.describe(table);
    table.add("face_camera", face_camera,
              "Keeps its plane parallel to the screen, however its ancestors turn.");
    table.add("space", space,
              "On the `canvas`, particles stay behind as the hose moves on. Each keeps the hose's scale at "
              "its birth.");
    table
        .add("scaled_by", scaled_by,
             "The layer whose scale those on the canvas take for their sizes and their `motion`.")
        .otherwise("the hose");
    forces.describe(table);
    table
        .add("motion", motion,
             "Accelerations and velocities that each particle has of its own, as in a game engine.")
        .otherwise("none");
    table
        .add("pace", pace,
             "Speeds up its particles' lives, speeds and spins, its `motion` and its `cycle`, but no other "
             "births or forces.")
        .within(0.001, 1000)
        .otherwise("1");
    describe_collide(table, collide);
    table.add("gather", gather, "Brings each particle to a spot on another layer, and keeps it there.")
        .otherwise("none");
    look.describe(table);
    table.add("trail", trail, "Draws a ribbon behind each particle.").otherwise("none");
  }

  void check(Findings& findings) const override {
    spray.check(findings);
    forces.check(findings);
    look.check(findings);
  }

  void prepare(const Value& written, Reader& reader) override {
    Findings findings(reader, written);
    look.prepare(findings);
    spray.nozzle.measure_lines();
    first.pool = ParticlePool(space);
  }

  void check_in_scene(const Scene& scene, Findings& findings) const override {
    spray.nozzle.check_in_scene(scene, findings);
    if (gather) check_has_spots(scene, gather->layer, "gather", findings);
  }

  double most_emitted(const Scene& scene, LayerId id) const override {
    const double alive =
        most_born_within(std::max(longest_showing(), 1.0 / scene.settings.step_rate), scene, id);
    return trail ? alive * (1 + std::min<double>(trail->points, trail->life * scene.settings.step_rate))
                 : alive;
  }

  LayerTraits traits() const override {
    return {.fades_piece_by_piece = trail.has_value(),
            .outlasts_end = true,
            .stage = StepStage::particles,
            .steps_after = spawn ? std::optional(spawn->from.id) : std::nullopt,
            .lead_time = warmup};
  }

  void steer(Moment& moment) const override {
    if (!face_camera) return;
    const Transform& pose = moment.pose;
    const Degrees roll = moment.world->scene().layer(moment.layer).keys.rotation.at(moment.time).z;
    moment.pose = Transform::from(pose.origin, {0, 0, roll},
                                  {length(pose.x_axis), length(pose.y_axis), length(pose.z_axis)});
  }

  void step(const Step& step, HoseState& state) const override {
    const Lifetime lifetime = lifetime_of(step.world.scene(), step.layer);
    const RandomKey random = step.world.moment(step.layer, step.to).random;
    if (!state.emission) state.emission = emission_in(lifetime);
    if (pace) {
      if (!state.paced) state.paced.emplace(*pace);
      const auto paced_at = [&](Seconds time) { return state.paced->until(time - lifetime.clock_zero); };
      state.pool.change_pace(step.from, (paced_at(step.to) - paced_at(step.from)) / (step.to - step.from));
    }
    const std::size_t known = state.pool.particles().size();
    Nursery nursery(step, {spray, motion, space, scaled_by ? scaled_by->id : step.layer, warmup}, state.pool,
                    state.birthplaces);
    const auto births_keyed_by = [&nursery](RandomKey family) {
      return
          [&nursery, family](Seconds time, std::int64_t number) { nursery.bear(time, family.child(number)); };
    };
    state.emission->visit_births(step, births_keyed_by(random));
    constexpr std::int64_t by_distance =
        std::numeric_limits<std::int64_t>::max();  // no particle has this number
    if (rate_over_distance)
      state.odometer.visit_births(step, spray, *rate_over_distance,
                                  births_keyed_by(random.child(by_distance)));
    if (cycle) {
      state.rounds.visit_births(
          step,
          {*cycle, spray, lifetime, warmup, random.child(by_distance - 1),
           state.paced ? &*state.paced : nullptr},
          [&](const CycleBirth& birth) { nursery.bear_of_cycle(birth, cycle->strand); });
    }
    if (spawn) {
      const auto& source = dynamic_cast<const HoseLayer&>(step.world.layer(spawn->from.id));
      nursery.bear_offspring(*spawn, {state_of(step.world, spawn->from.id).pool, source.look}, random);
    }
    if (pace) {
      for (LiveParticle& born : state.pool.particles().subspan(known))
        hasten(born, std::clamp(born.birth, step.from, step.to), state.pool.pace());
    }
    state.pool.step(step, forces, collide, look.over_life.motion, motion);
    if (gather) gather->steer(step, state.targets, state.pool);
    if (trail) state.trails.record(step, *trail, state.pool);
  }

  void fit_to_loop(LoopFit& fit) override {
    Emission emission = emission_in(lifetime_of(fit.scene(), *fit.layer()));
    look.fit_to_loop(fit);
    if (trail) trail->look.fit_to_loop(fit);
    if (is_scenery(emission, fit.period())) return;
    if (emission.has_dried_up(fit.period())) return fit.refuse("its stream ends before the loop starts");
    if (spawn && !fit.scene().layer(spawn->from.id).loop_memory) {
      return fit.refuse(fmt::format(R"(it spawns from "{}", whose particles are not born again)",
                                    fit.scene().layer(spawn->from.id).name));
    }
    if (!first.pool.fit_to_loop(fit, longest_showing())) return;
    emission.fit_to_loop(fit);
    first.emission = emission;
    forces.fit_to_loop(fit);
    if (motion) motion->fit_to_loop(fit);
    if (cycle) fit_cycle(fit);
    if (pace) fit.refuse(R"(its "pace" does not repeat with the laps)");
    if (spawn && spawn->most) fit.refuse(R"(the "most" of its "spawn" makes each lap depend on the last)");
    if (const std::optional<LayerId> moved = moved_by_a_body(fit.scene(), *fit.layer()))
      fit.refuse(
          fmt::format(R"(it depends on "{}", which moves with a body)", fit.scene().layer(*moved).name));
  }

  void draw(const Moment& moment, Painter& painter) const override {
    const HoseState& state = state_of(moment);
    if (trail) state.trails.draw(*trail, look, state.pool, moment, painter);
    draw_particles(look, state.pool, moment, painter);
  }
  void draw_debug(const Moment& moment, Painter& painter) const override {
    if (!moment.ended && (!spawn || cycle || rate || rate_over_distance || !bursts.empty()))
      spray.nozzle.draw_debug(moment, painter);
  }
  Value::Object inspect(const Moment& moment) const override {
    return with_material({}, look.shader, moment.time);
  }

  void visit_particles(const Moment& moment, const ParticleVisitor& visit) const override {
    look.visit(state_of(moment).pool, moment, visit);
  }
  void hash_state(const Moment& moment, Hasher& hasher) const override {
    state_of(moment).pool.hash_state(moment.scene_time, hasher);
  }

 private:
  Emission emission_in(const Lifetime& lifetime) const {
    return {
        rate.value_or(Animated<double>(spawn || cycle || rate_over_distance || !bursts.empty() ? 0 : 100)),
        bursts, lifetime, warmup};
  }

  Seconds longest_life() const {
    return std::max(spray.longest_life(), cycle && cycle->life ? cycle->life->greatest() : 0) /
           (pace ? std::ranges::min(pace->values()) : 1);
  }
  Seconds longest_showing() const { return longest_life() + (trail ? trail->life : 0); }

  void fit_cycle(LoopFit& fit) {
    const Seconds before = cycle->duration.max;
    cycle->fit_to_loop(fit);
    if (look.draw_cycle)
      look.draw_cycle = look.draw_cycle == before
                            ? cycle->duration.max
                            : fit.period() / LoopFit::whole(fit.period() / *look.draw_cycle);
  }

  /// Its particles are all there by time 0 and stay as they are to the end, so there is nothing to repeat.
  bool is_scenery(const Emission& emission, Seconds period) const {
    const std::optional<Seconds> opening = emission.sole_opening(period);
    const Seconds shortest_life = std::ranges::min(spray.life.values(), {}, &Range::min).min;
    return opening && !spawn && !cycle && !motion && !rate_over_distance && !gather &&
           *opening + shortest_life > period && spray.speed.values() == std::vector<Range>{0} &&
           spray.inherit_velocity.values() == std::vector<double>{0} && !forces.can_push() &&
           !collide.with_any() && !look.changes_with_age();
  }

  /// A layer that its particles' paths depend on and that never repeats.
  std::optional<LayerId> moved_by_a_body(const Scene& scene, LayerId id) const {
    std::vector<LayerId> used{id};
    if (const std::optional<LayerId> carrier = spray.nozzle.carrier())
      std::ranges::copy(spray.nozzle.along ? carriers_of_route(scene, *carrier) : std::vector{*carrier},
                        std::back_inserter(used));
    if (scaled_by) used.push_back(scaled_by->id);
    if (gather) used.push_back(gather->layer.id);
    const auto use_center = [&used](const ForceCenter& center) {
      if (center.parent) used.push_back(center.parent->id);
    };
    std::ranges::for_each(forces.attractors, use_center);
    std::ranges::for_each(forces.vortices, use_center);
    for (const Collide::Named& named : collide.named) used.push_back(named.surface.id);
    if (collide.with_all && scene.loop->carried_surface) used.push_back(*scene.loop->carried_surface);
    const auto found =
        std::ranges::find_if(used, [&](LayerId layer) { return rides_on_a_body(scene, layer); });
    if (found != used.end()) return *found;
    if (!spawn) return std::nullopt;
    return dynamic_cast<const HoseLayer&>(*scene.layer(spawn->from.id).behaviour)
        .moved_by_a_body(scene, spawn->from.id);
  }

  double most_born_within(Seconds span, const Scene& scene, LayerId id) const {
    const SceneSettings& settings = scene.settings;
    const Seconds last = Clock(settings.time_scale, settings.step_rate).scene_time({settings.duration});
    const double own = first.emission.value_or(emission_in(lifetime_of(scene, id))).most_within(span, last) +
                       (cycle ? cycle->most_within(span * (pace ? std::ranges::min(pace->values()) : 1)) : 0);
    if (!spawn) return own;
    const auto& source = dynamic_cast<const HoseLayer&>(*scene.layer(spawn->from.id).behaviour);
    const Seconds life = source.longest_life();
    const double spawned =
        spawn->most_from_one(life, span) * source.most_born_within(span + life, scene, spawn->from.id);
    return own + spawned;
  }
};

}  // namespace

LayerType hose_type() {
  return LayerType::of<HoseLayer>("hose",
                                  "A stream of particles in three dimensions. They live in its space, and "
                                  "leave a nozzle that may ride on any layer.");
}

}  // namespace fxreel
