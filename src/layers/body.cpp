#include <utility>

#include "base/maths.hpp"
#include "collision/actor.hpp"
#include "view/debug_overlay.hpp"
#include "world/stepped_layer.hpp"

namespace fxreel {
namespace {

/// The same angle, from -180 up to and including 180.
Degrees shortest(Degrees angle) { return 180 - maths::wrap(180 - angle, 360); }

struct Launch {
  Seconds time = 0;
  Vec2 velocity;

  void describe(Table& table) {
    table.add("t", time, "When it happens.").moment().required();
    table.add("velocity", velocity, "Its velocity from then on.").unit(Unit::points_per_second).required();
  }
};

struct BodyPose {
  Vec2 position;
  Vec2 velocity;
  Degrees turn = 0;  // on top of what its keys say
  double phase = 0;  // of the last step
};

struct BodyState {
  BodyPose pose_at(const Moment& moment) const {
    if (moment.through_step > 1 - 1e-9) return {actor->position, actor->velocity, turn, 1};
    const double amount =
        moment.through_step > before.phase ? (moment.through_step - before.phase) / (1 - before.phase) : 0;
    return {mix(before.position, actor->position, amount), mix(before.velocity, actor->velocity, amount),
            mix(before.turn, turn, amount), moment.through_step};
  }

  std::optional<Actor> actor;  // from its start on
  BodyPose before;
  Degrees turn = 0;
  double depth = 0;
  std::size_t launched = 0;
  std::optional<Seconds> dies_at;
};

struct BodyLayer final : SteppedLayer<BodyState> {
  Animated<double> radius = 10;
  Vec2 velocity;
  Animated<Vec2> gravity;
  Animated<double> drag = 0;
  bool align = false;
  double turn_speed = 900;
  Animated<double> walk = 0;
  std::vector<Launch> launches;
  Collide collide{.with_all = true};

  void describe(Table& table) override {
    table.add("radius", radius, "The circle that meets surfaces.").length();
    table.add("velocity", velocity, "At its start, on the canvas.").unit(Unit::points_per_second);
    table.add("gravity", gravity, "A constant acceleration, on the canvas.")
        .unit(Unit::points_per_second_squared);
    table.add("drag", drag, "Its velocity in flight falls as exp(-drag * t).")
        .unit(Unit::per_second)
        .within(0, 1000);
    table.add("align", align, "Turns it to stand upright on the surface that it touches.");
    table.add("turn_speed", turn_speed, "How fast it aligns.")
        .unit(Unit::degrees_per_second)
        .within(0, limits::coordinate);
    table
        .add("walk", walk,
             "Its speed along the surface that it stands on, to its own right. It keeps hold around corners.")
        .unit(Unit::points_per_second);
    table.add("launches", launches, "Each sets its velocity and lets go of the surface.").otherwise("none");
    describe_collide(table, collide);
  }

  void check(Findings& findings) const override {
    if (!std::ranges::is_sorted(launches, {}, &Launch::time))
      findings.error("launches", "launches must be in order of time");
  }

  LayerTraits traits() const override {
    return {.can_draw = false, .stage = StepStage::bodies, .lead_time = 0};
  }

  void step(const Step& step, BodyState& state) const override {
    const Clock& clock = step.world.clock();
    const Lifetime lifetime = lifetime_of(step.world.scene(), step.layer);
    if (step.number < clock.step_reaching(lifetime.begins)) return;
    double phase = 0;
    if (!state.actor) {
      phase = clock.progress_in(step.number, lifetime.begins);
      const Vec3 start = step.world.moment(step.layer, lifetime.begins).pose.origin;
      state.actor = Actor{start.xy(), velocity};
      state.depth = start.z;
    }
    state.before = {state.actor->position, state.actor->velocity, state.turn, phase};
    if (step.from >= lifetime.ends || state.dies_at) return;

    const Moment moment = step.world.moment(step.layer, mix(step.from, step.to, 0.5));
    const Collider collider(step, collide, radius.at(moment.time) * moment.pose.mean_scale());
    const Actor::Conditions conditions{collider, step.to - step.from, gravity.at(moment.time),
                                       drag.at(moment.time), walk.at(moment.time)};
    for (; state.launched < launches.size(); ++state.launched) {
      const Seconds time = lifetime.clock_zero + launches[state.launched].time;
      if (clock.step_reaching(time) > step.number) break;
      const double due = std::max(phase, clock.progress_in(step.number, time));
      state.actor->move(conditions, std::exchange(phase, due), due);
      state.actor->launch(launches[state.launched].velocity);
    }
    state.actor->move(conditions, phase, 1);
    if (state.actor->killed_at) state.dies_at = mix(step.from, step.to, *state.actor->killed_at);
    if (align && state.actor->up) state.turn += turn_towards(*state.actor->up, step);
  }

  void steer(Moment& moment) const override {
    const BodyState& state = state_of(moment);
    if (!state.actor) return;
    const BodyPose pose = state.pose_at(moment);
    moment.pose.origin = {};
    moment.pose =
        Transform::from(at_depth(pose.position, state.depth), {0, 0, pose.turn}, {1, 1, 1}) * moment.pose;
    if (state.dies_at && moment.scene_time >= *state.dies_at) moment.present = false;
  }

  Value::Object inspect(const Moment& moment) const override {
    const BodyState& state = state_of(moment);
    const Vec3 position = moment.pose.origin;
    const Vec2 moving = state.actor ? state.pose_at(moment).velocity : velocity;
    return {{"position", Value::List{position.x, position.y, position.z}},
            {"velocity", Value::List{moving.x, moving.y, 0}},
            {"rotation", shortest(maths::angle_of(moment.pose.y_axis.xy()) - 90)}};
  }

  void hash_state(const Moment& moment, Hasher& hasher) const override {
    const BodyState& state = state_of(moment);
    if (!state.actor) return;
    const BodyPose pose = state.pose_at(moment);
    hasher.add(pose.position).add(pose.velocity).add(pose.turn);
  }

  void draw_debug(const Moment& moment, Painter& painter) const override {
    constexpr Color color{1, 1, 1};
    const Vec2 center = moment.pose.origin.xy();
    const double size = radius.at(moment.time);
    mark_circle(painter, center, size * moment.pose.mean_scale(), color);
    mark_arrow(painter, center, center + moment.pose.y_axis.xy() * size, color);
  }

 private:
  Degrees turn_towards(Vec2 up, const Step& step) const {
    const Vec2 own_up = step.world.moment(step.layer, step.to).pose.y_axis.xy();
    const Degrees most = turn_speed * (step.to - step.from);
    const Degrees missing = maths::angle_of({dot(own_up, up), cross(own_up, up)});
    return std::abs(missing) > 1e-9 ? std::clamp(missing, -most, most) : 0;
  }
};

}  // namespace

LayerType body_type() {
  return LayerType::of<BodyLayer>("body",
                                  "A round actor that falls, is launched, lands on surfaces and walks along "
                                  "them. Its children are its art.");
}

}  // namespace fxreel
