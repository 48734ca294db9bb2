#include <fmt/core.h>

#include <limits>

#include "particles/cycle_births.hpp"
#include "particles/emission.hpp"
#include "particles/gather.hpp"
#include "particles/odometer.hpp"
#include "particles/particle_channel.hpp"
#include "particles/particle_drawing.hpp"
#include "particles/particle_look.hpp"
#include "particles/spawn.hpp"
#include "particles/spray.hpp"
#include "particles/trails.hpp"
#include "view/effect_stack.hpp"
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
    const NozzleTrack track(step, spray, space);
    std::optional<Steering> steering;
    if (pace) {
      if (!state.paced) state.paced.emplace(*pace);
      const auto paced_at = [&](Seconds time) { return state.paced->until(time - lifetime.clock_zero); };
      state.pool.change_pace(step.from, (paced_at(step.to) - paced_at(step.from)) / (step.to - step.from));
    }
    const std::size_t known = state.pool.particles().size();
    if (motion) steering.emplace(*motion, step, space, 1);
    const Nursery nursery{step, lifetime, state, steering};
    const auto births_keyed_by = [&](RandomKey family) {
      return [&, family](Seconds time, std::int64_t number) {
        std::optional<Origin> origin = track.origin_at(time);
        if (!origin) return;
        origin->random = family.child(number);
        if (LiveParticle* particle = add_born(nursery, *origin); particle != nullptr && steering)
          steering->launch(*particle, 0);
      };
    };
    state.emission->visit_births(step, births_keyed_by(random));
    constexpr std::int64_t by_distance =
        std::numeric_limits<std::int64_t>::max();  // no particle has this number
    if (rate_over_distance)
      state.odometer.visit_births(step, spray, *rate_over_distance,
                                  births_keyed_by(random.child(by_distance)));
    if (cycle) {
      state.rounds.visit_births(step,
                                {*cycle, spray, lifetime, warmup, random.child(by_distance - 1),
                                 state.paced ? &*state.paced : nullptr},
                                [&](const CycleBirth& birth) { add_of_cycle(nursery, track, birth); });
    }
    if (spawn) add_offspring(nursery, random);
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
  /// All that a birth in one step needs.
  struct Nursery {
    const Step& step;
    const Lifetime& lifetime;
    HoseState& state;
    std::optional<Steering>& steering;
  };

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

  /// Null if the nozzle's layer has no spot for it.
  LiveParticle* add_born(const Nursery& nursery, const Origin& origin) const {
    const Seconds own_time = origin.time - nursery.lifetime.clock_zero;
    std::optional<LiveParticle> particle = spray.nozzle.layer
                                               ? born_on_layer(nursery.step, origin, own_time, nursery.state)
                                               : spray.born_at(origin, own_time);
    return particle ? &add_scaled(nursery, *particle) : nullptr;
  }

  LiveParticle& add_scaled(const Nursery& nursery, LiveParticle particle) const {
    if (space == ParticleSpace::canvas) {
      const LayerId layer = scaled_by ? scaled_by->id : nursery.step.layer;
      particle.scale = static_cast<float>(nursery.step.world.moment(layer, particle.birth).pose.mean_scale());
    }
    return nursery.state.pool.add(particle);
  }

  void add_of_cycle(const Nursery& nursery, const NozzleTrack& track, const CycleBirth& birth) const {
    std::optional<Origin> origin = track.origin_at(std::min(birth.time, nursery.step.to));
    if (!origin) return;
    origin->random = birth.random;
    origin->index = birth.index;
    origin->stretch = birth.stretch;
    LiveParticle* particle = add_born(nursery, *origin);
    if (particle == nullptr) return;
    particle->life = std::max(birth.life, 1e-12);
    particle->death = particle->birth + birth.lasts;
    particle->birth -= birth.age;
    if (cycle->strand > 1) {
      const auto place = static_cast<unsigned>(birth.index % cycle->strand) * LiveParticle::end_of_strand /
                         static_cast<unsigned>(cycle->strand - 1);
      particle->place_in_strand = place & LiveParticle::end_of_strand;
    }
    // This step moves it the rest of the way.
    const Seconds head_start = std::max(birth.age - (origin->time - nursery.step.from), 0.0);
    particle->position = particle->position + particle->velocity * (head_start + birth.coasted);
    if (nursery.steering) nursery.steering->launch(*particle, head_start);
  }

  /// On a dissolve's edge it tries one spot after another, so that births thin out as little is left.
  std::optional<LiveParticle> born_on_layer(const Step& step, Origin origin, Seconds own_time,
                                            HoseState& state) const {
    constexpr int most_tries = 128;
    const LayerId source = spray.nozzle.layer->id;
    const OpaqueSpots& spots = state.birthplaces.at(step.world, source, origin.time);
    std::optional<EffectStack> effects;
    if (spray.nozzle.shape == BirthShape::edge)
      effects.emplace(step.world, source, step.world.moment(source, origin.time));
    for (int i = 1; i <= most_tries && !spots.empty(); ++i) {
      const OpaqueSpots::Spot spot = spots.pick(origin.random.child(i));
      if (effects && !effects->edge_passes(spot.place)) continue;
      origin.spot = at_depth(spot.place);
      LiveParticle particle = spray.born_at(origin, own_time);
      if (spray.nozzle.inherit_color) particle.tint = spot.color;
      return particle;
    }
    return std::nullopt;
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

  void add_offspring(const Nursery& nursery, RandomKey random) const {
    const Step& step = nursery.step;
    const Lifetime& lifetime = nursery.lifetime;
    std::int64_t room = std::numeric_limits<std::int64_t>::max();
    if (spawn->most) {
      room = *spawn->most -
             std::ranges::count_if(nursery.state.pool.particles(),
                                   [&](const LiveParticle& particle) { return particle.death > step.from; });
    }
    const ParticlePool& parents = state_of(step.world, spawn->from.id).pool;
    const auto& source = dynamic_cast<const HoseLayer&>(step.world.layer(spawn->from.id));
    const Seconds source_delay = lifetime_of(step.world.scene(), spawn->from.id).clock_zero;
    spawn->visit_events(step, parents, [&](const SpawnEvent& event) {
      if (event.time < lifetime.appears - warmup || event.time >= lifetime.own_end) return;
      std::optional<Origin> origin = origin_of(event, pose_of(space, step.world, step.layer, event.time));
      if (!origin) return;
      const RandomKey family = random.child(
          static_cast<std::int64_t>(event.particle.random.uniform(ParticleChannel::family) * 0x1p53));
      const Color color = source.look.color_of(event.particle, event.time - event.particle.birth,
                                               source_delay + parents.lap_of_birth(event.particle));
      for (std::int64_t i = 0; i < event.count && room > 0; ++i, --room) {
        origin->random = family.child(event.first_number + i);
        LiveParticle particle = spray.born_at(*origin, event.time - lifetime.clock_zero);
        if (spawn->inherit_color) particle.tint = as_tint(color);
        LiveParticle& added = add_scaled(nursery, particle);
        if (nursery.steering) nursery.steering->launch(added, 0);
      }
    });
  }

  /// At a collision, the nozzle's +y is the surface's normal.
  static std::optional<Origin> origin_of(const SpawnEvent& event, const Transform& pose) {
    const std::optional<Transform> into_hose = inverse_of(pose);
    if (!into_hose) return std::nullopt;
    Transform axes{.origin = into_hose->point(event.position)};
    if (event.normal) {
      const Transform upright{at_depth(-left_of(*event.normal) * pose.mean_scale()),
                              at_depth(*event.normal * pose.mean_scale()),
                              {0, 0, pose.mean_scale()},
                              event.position};
      axes = *into_hose * upright;
    }
    return Origin{axes, into_hose->direction(event.velocity), event.time, {}};
  }
};

}  // namespace

LayerType hose_type() {
  return LayerType::of<HoseLayer>("hose",
                                  "A stream of particles in three dimensions. They live in its space, and "
                                  "leave a nozzle that may ride on any layer.");
}

}  // namespace fxreel
