#include "base/maths.hpp"
#include "collision/ray_cast.hpp"
#include "layers/lightning.hpp"
#include "materials/strip_painter.hpp"
#include "param/layer_ref.hpp"
#include "param/place.hpp"
#include "world/lifetime.hpp"
#include "world/loop_fit.hpp"

namespace fxreel {
namespace {

enum class BranchChannel { root, side, angle, reach };

/// A position in the beam's own space, or another layer's origin.
using BeamEnd = std::variant<Animated<Place>, LayerRef<"", Circles::refused>>;

struct BeamWave {
  Animated<double> amplitude = 8;
  Animated<double> wavelength = 80;
  double rate = 2;
  Degrees phase = 0;

  void describe(Table& table) {
    table.add("amplitude", amplitude, "How far it swings to each side. The beam's ends stay where they are.")
        .unit(Unit::points);
    table.add("wavelength", wavelength, "From crest to crest.")
        .unit(Unit::points)
        .within(0.01, limits::coordinate);
    table.add("rate", rate, "How many waves leave the start.").unit(Unit::per_second).within(-1000, 1000);
    table.add("phase", phase, "Shifts the wave, as for the second strand of a helix.").unit(Unit::degrees);
  }
};

/// A beam's straight line at one time, on the canvas.
struct BeamCourse {
  Vec3 from;
  Vec3 to;           // or where a surface stops it
  double grown = 1;  // the share of that way which it has reached
  bool is_stopped = false;

  Vec3 tip() const { return mix(from, to, grown); }
};

struct BeamLayer final : Layer {
  BeamEnd from = Animated<Place>();
  BeamEnd to = Animated<Place>(Place{{100, 0, 0}});
  Animated<double> reach = 1;
  std::variant<bool, std::vector<LayerRef<"surface">>> collide = false;
  std::optional<BeamWave> wave;
  Animated<double> jitter = 0;
  int kinks = 24;
  int branches = 0;
  double branch_length = 0.3;
  double strike_rate = 10;
  StripCap cap = StripCap::flat;
  StripLook look;

  void describe(Table& table) override {
    table.add("from", from, "Its start: a position in its own space, or a layer.")
        .unit(Unit::points)
        .otherwise("its origin");
    table.add("to", to, "Its end, likewise.").unit(Unit::points).otherwise("[100, 0]");
    table.add("reach", reach, "The share of the way that it has grown.").within(0, 1);
    table.add("collide", collide, "Stops it at the first surface, of all or of those listed.");
    table.add("wave", wave, "Makes it a travelling sine wave.").otherwise("none");
    table.add("jitter", jitter, "Makes it lightning that strays this far to each side.").length();
    table.add("kinks", kinks, "How many straight runs lightning has.").within(2, limits::beam_kinks);
    table.add("branches", branches, "How many thinner bolts fork from it.").within(0, limits::beam_branches);
    table.add("branch_length", branch_length, "The longest of them, as a share of its length.").within(0, 1);
    table.add("strike_rate", strike_rate, "How often lightning takes a new shape; 0 keeps the first.")
        .unit(Unit::per_second)
        .within(0, 1000);
    table.add("cap", cap, "The shape of its ends.");
    look.describe(table, "4");
  }

  LayerTraits traits() const override { return {.draws_on_canvas = true}; }

  std::vector<LayerId> route_sources(const Scene& scene) const override {
    std::vector<LayerId> sources;
    for (const BeamEnd* end : {&from, &to}) {
      if (const auto* layer = std::get_if<1>(end)) sources.push_back(layer->id);
    }
    for (const LayerId id : collides() ? scene.layer_ids() : std::vector<LayerId>()) {
      if (stops_at(scene, id) && !stands_still(scene, id)) sources.push_back(id);
    }
    return sources;
  }

  void fit_to_loop(LoopFit& fit) override {
    if (route_rides_on_a_body(fit.scene(), *fit.layer())) return fit.refuse("it depends on a body");
    look.fit_to_loop(fit);
    if (wave) wave->rate = fit.rate("wave.rate", wave->rate);
    if (!is_lightning()) return;
    strike_rate = fit.rate("strike_rate", strike_rate);
    strikes_a_lap_ = std::round(strike_rate * fit.period());
  }

  Waypoint waypoint(const Moment& moment, double share) const override {
    const BeamCourse course = course_at(moment);
    return {mix(course.from, course.tip(), std::clamp(share, 0.0, 1.0)), course.to - course.from};
  }

  void draw(const Moment& moment, Painter& painter) const override {
    const BeamCourse course = course_at(moment);
    const Vec3 way = course.to - course.from;
    const double scale = moment.pose.mean_scale();
    if (!(length(way) > 1e-9) || course.grown <= 0 || scale <= 0) return;
    const Vec3 side =
        length(way.xy()) > 0 ? at_depth(left_of(way.xy()) * (scale / length(way.xy()))) : Vec3{scale, 0, 0};
    const double stray = jitter.at(moment.time);
    const RandomKey strike = strike_at(moment);
    const std::vector<Vec2> bolt = jagged_line(strike, stray > 0 ? kinks : 1);
    const auto point_at = [&](double share) {
      return course.from + way * share +
             side * (height_at(bolt, share) * stray + swing_at(share, length(way) / scale, moment.time));
    };

    StripPainter strips(look, moment, 4, painter);
    for (int i = 0; i < branches; ++i) {
      const RandomKey branch = strike.child(-1 - i);
      const double root = (i + branch.uniform(BranchChannel::root)) / branches * 0.8 + 0.08;
      const double share = branch_length * (0.4 + 0.6 * branch.uniform(BranchChannel::reach));
      const Vec2 turn = maths::heading(std::copysign(18 + 30 * branch.uniform(BranchChannel::angle),
                                                     branch.symmetric(BranchChannel::side)));
      const Vec3 own_way = (way * turn.x + side * (turn.y * length(way) / scale)) * share;
      const Vec3 own_side =
          (side * turn.x - way * (turn.y * scale / length(way))) * (stray * std::sqrt(share) * 0.6);
      // It grows as fast as the trunk.
      const double grown =
          course.grown < 1 ? (course.grown - root) / std::max(std::min(share, 1 - root), 1e-9) : 1;
      const std::vector<Vec2> line = jagged_line(branch, std::max(3, static_cast<int>(kinks * share * 1.2)));
      strips.line(points_until(grown, shares_of(line),
                               [&](double at) {
                                 return point_at(root) + own_way * at + own_side * height_at(line, at);
                               }),
                  {.scale = scale * 0.55, .style = {.cap = cap}, .ends_in_a_point = true});
    }
    strips.line(points_until(course.grown, trunk_shares(bolt, length(way) / scale, moment.time), point_at),
                {.scale = scale, .style = {.cap = cap}});
    std::move(strips).finish();
  }

  Value::Object inspect(const Moment& moment) const override {
    const BeamCourse course = course_at(moment);
    const auto listed = [](Vec3 v) { return Value::List{v.x, v.y, v.z}; };
    return with_material(
        {{"from", listed(course.from)}, {"to", listed(course.tip())}, {"stopped", course.is_stopped}},
        look.shader, moment.time);
  }

  void hash_state(const Moment& moment, Hasher& hasher) const override {
    const BeamCourse course = course_at(moment);
    hasher.add(course.from).add(course.to);
    if (is_lightning()) hasher.add(strike_at(moment).uniform(0));
  }

 private:
  bool is_lightning() const { return branches > 0 || jitter.values() != std::vector{0.0}; }
  bool collides() const { return collide.index() == 1 || std::get<bool>(collide); }

  bool stops_at(const Scene& scene, LayerId id) const {
    if (const auto* named = std::get_if<1>(&collide))
      return std::ranges::count(*named, id, &LayerRef<"surface">::id) > 0;
    const Surface* surface = scene.layer(id).behaviour->traits().surface;
    return surface != nullptr && surface->response != Response::none;
  }

  static Vec3 place_of(const BeamEnd& end, const Moment& moment) {
    if (const auto* layer = std::get_if<1>(&end))
      return moment.world->moment(layer->id, moment.scene_time).pose.origin;
    return moment.pose.point(std::get<0>(end).at(moment.time).in(moment.frame));
  }

  BeamCourse course_at(const Moment& moment) const {
    const Vec3 start = place_of(from, moment);
    const Vec3 end = place_of(to, moment);
    const auto stops = [&](LayerId id) { return stops_at(moment.world->scene(), id); };
    const double free =
        collides() ? free_share(*moment.world, moment.scene_time, start.xy(), end.xy(), stops) : 1;
    const double grown = reach.at(moment.time) / free;
    return {start, mix(start, end, free), std::min(grown, 1.0), free < 1 && grown >= 1};
  }

  RandomKey strike_at(const Moment& moment) const {
    const double strike = std::floor(held_time(moment.time * strike_rate, 1));
    return moment.random.child(
        static_cast<std::int64_t>(strikes_a_lap_ > 0 ? maths::wrap(strike, strikes_a_lap_) : strike));
  }

  /// `whole` is the beam's length in its own points.
  double swing_at(double share, double whole, Seconds time) const {
    if (!wave) return 0;
    const double wavelength = wave->wavelength.at(time);
    const double freedom = smoothstep(std::min(std::min(share, 1 - share) * whole / (wavelength / 2), 1.0));
    return wave->amplitude.at(time) * freedom *
           maths::heading(360 * (share * whole / wavelength - time * wave->rate) + wave->phase).y;
  }

  static std::vector<double> shares_of(const std::vector<Vec2>& line) {
    std::vector<double> shares(line.size());
    std::ranges::transform(line, shares.begin(), &Vec2::x);
    return shares;
  }

  /// Those of its kinks, and enough between them for its wave.
  std::vector<double> trunk_shares(const std::vector<Vec2>& bolt, double whole, Seconds time) const {
    constexpr double points_a_wave = 48;
    std::vector<double> shares = shares_of(bolt);
    const int pieces =
        wave ? static_cast<int>(std::min(points_a_wave * (whole / wave->wavelength.at(time) + 1), 16'384.0))
             : 0;
    for (int i = 1; i < pieces; ++i) shares.push_back(static_cast<double>(i) / pieces);
    std::ranges::sort(shares);
    return shares;
  }

  static std::vector<Vec3> points_until(double grown, const std::vector<double>& shares,
                                        const std::function<Vec3(double)>& point_at) {
    std::vector<Vec3> points;
    for (const double share : shares) {
      if (share < std::min(grown, 1.0)) points.push_back(point_at(share));
    }
    if (!points.empty()) points.push_back(point_at(std::min(grown, 1.0)));
    return points;
  }

  double strikes_a_lap_ = 0;  // if it is in a loop
};

}  // namespace

LayerType beam_type() {
  return LayerType::of<BeamLayer>("beam", "A laser, a wavy ray or a bolt of lightning between two places.");
}

}  // namespace fxreel
