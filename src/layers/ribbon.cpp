#include "layers/ribbon_track.hpp"
#include "param/layer_ref.hpp"
#include "world/lifetime.hpp"
#include "world/loop_fit.hpp"
#include "world/smooth_spans.hpp"
#include "world/stepped_layer.hpp"

namespace fxreel {
namespace {

struct RibbonState {
  void start_lap() { track.move_back(period); }
  std::size_t heap_bytes() const { return track.heap_bytes(); }

  RibbonTrack track;
  Seconds period = 0;  // of its loop, if it is in one
};

struct RibbonLayer final : SteppedLayer<RibbonState> {
  std::optional<LayerRef<"", Circles::refused>> follow;
  Animated<double> life = 0.3;
  Animated<Vec3> offset;
  std::vector<Animated<Vec3>> span;
  StripCap cap = StripCap::flat;
  StripLook look;

  void describe(Table& table) override {
    table.add("follow", follow, "The layer whose way it shows. It starts at that layer.")
        .otherwise("itself, as it rides on its parent");
    table.add("life", life, "How much of the past way shows.")
        .unit(Unit::seconds)
        .within(0, limits::ribbon_life);
    table.add("offset", offset, "The point that it follows, in that layer's space.").unit(Unit::points);
    table
        .add("span", span,
             "A blade's hilt and tip in that layer's space, between which it lies. It narrows towards the "
             "tip.")
        .unit(Unit::points)
        .items({2, 2})
        .otherwise("none");
    table.add("cap", cap, "The shape of its ends.");
    look.describe(table, "8, or all of the `span`");
  }

  LayerTraits traits() const override {
    return {.draws_on_canvas = true, .outlasts_end = true, .stage = StepStage::particles};
  }

  void step(const Step& step, RibbonState& state) const override {
    const Scene& scene = step.world.scene();
    const LayerId leader = follow ? follow->id : step.layer;
    const Lifetime own = lifetime_of(scene, step.layer);
    const Lifetime other = lifetime_of(scene, leader);
    const auto locate = [&](Seconds time) -> std::optional<BladeEnds> {
      const Moment moment = step.world.moment(leader, time);
      if (!moment.present && other.holds(time)) return std::nullopt;  // it was killed
      const auto at = [&](const Animated<Vec3>& point) {
        return moment.pose.point(point.at(time - own.clock_zero));
      };
      return span.empty() ? BladeEnds{at(offset), at(offset)} : BladeEnds{at(span[0]), at(span[1])};
    };
    const auto may_jump = [&](Seconds from, Seconds to) {
      const auto jumps = [&](const Animated<Vec3>& point) {
        return jumps_between(point, from - own.clock_zero, to - own.clock_zero);
      };
      return jumps_between(scene, leader, from, to) || jumps(offset) || std::ranges::any_of(span, jumps);
    };
    visit_smooth_spans(std::max({step.from, own.appears, other.appears}),
                       std::min({step.to, own.ends, other.ends}), may_jump,
                       [&](Seconds from, Seconds to) { state.track.add(from, to, locate); });
    state.track.forget_before(step.from - longest_life());
  }

  void fit_to_loop(LoopFit& fit) override {
    const LayerId leader = follow ? follow->id : *fit.layer();
    if (rides_on_a_body(fit.scene(), leader)) return fit.refuse("it follows a body");
    look.fit_to_loop(fit);
    first.period = fit.period();
    fit.step_in_laps(longest_life());
  }

  void draw(const Moment& moment, Painter& painter) const override {
    const std::vector<std::vector<BladeEnds>> runs = runs_at(moment);
    StripPiece piece{.scale = moment.pose.mean_scale(), .style = {.cap = cap}, .whole = length_of(runs)};
    StripPainter strips(look, moment, 8, painter);
    for (const std::vector<BladeEnds>& run : runs) {
      std::vector<Vec3> points(run.size());
      std::ranges::transform(run, points.begin(), [](const BladeEnds& ends) { return ends[1]; });
      span.empty() ? strips.line(points, piece) : strips.sweep(run, piece);
      piece.before += length_along(points);
    }
    std::move(strips).finish();
  }

  Value::Object inspect(const Moment& moment) const override {
    const std::vector<std::vector<BladeEnds>> runs = runs_at(moment);
    return with_material({{"length", length_of(runs)}, {"pieces", runs.size()}}, look.shader, moment.time);
  }

  void hash_state(const Moment& moment, Hasher& hasher) const override {
    for (const std::vector<BladeEnds>& run : runs_at(moment)) {
      hasher.add("run");
      for (const BladeEnds& ends : run) hasher.add(ends[0]).add(ends[1]);
    }
  }

 private:
  Seconds longest_life() const { return std::ranges::max(life.values()); }

  std::vector<std::vector<BladeEnds>> runs_at(const Moment& moment) const {
    return state_of(moment).track.runs_between(moment.scene_time - life.at(moment.time), moment.scene_time);
  }

  static double length_of(const std::vector<std::vector<BladeEnds>>& runs) {
    double sum = 0;
    for (const std::vector<BladeEnds>& run : runs) sum += length_along(run);
    return sum;
  }
};

}  // namespace

LayerType ribbon_type() {
  return LayerType::of<RibbonLayer>(
      "ribbon", "A strip along the way that a layer has come, or that a blade has swept.");
}

}  // namespace fxreel
