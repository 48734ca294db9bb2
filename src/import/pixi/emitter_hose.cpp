#include "import/pixi/emitter_hose.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/maths.hpp"
#include "base/text.hpp"
#include "import/engines/keyframes.hpp"
#include "import/formats/fields.hpp"
#include "import/pixi/path_formula.hpp"

namespace fxreel::pixi {
namespace {

Vec2 y_up(Vec2 point) { return {point.x, -point.y}; }

/// The least and the greatest of a curve.
Range extent_of(const Curve<double>& curve) {
  constexpr int pieces = 1000;
  Range extent = curve(0);
  for (int i = 1; i <= pieces; ++i) {
    const double value = curve(static_cast<double>(i) / pieces);
    extent = {std::min(extent.min, value), std::max(extent.max, value)};
  }
  return extent;
}

/// pixi takes the interval off the lifetime before each wave, and its rounding decides about the last.
double waves_within(Seconds lifetime, Seconds interval) {
  if (lifetime / interval > 1e6) return std::floor(lifetime / interval);
  double waves = 0;
  while ((lifetime -= interval) > 0) ++waves;
  return waves;
}

class HoseWriter {
 public:
  HoseWriter(const Emitter& emitter, const Location& where, const ImportContext& context)
      : emitter_(emitter), where_(where), context_(context) {}

  ImportedHose hose(const std::string& name) && {
    layer_ = Value::Object{{"type", "hose"}, {"name", name}, {"space", "canvas"}};
    add_blend();
    const std::optional<Seconds> last_birth = add_waves();
    add_nozzle();
    add_motion();
    add_angles();
    add_size();
    add_colors();
    if (!curves_.is_null()) layer_.set("over_life", std::move(curves_));
    if (emitter_.adds_at_back) layer_.set("newest_behind", true);

    const Art art = art_of(emitter_, where_, context_);
    Value::List names;
    for (const ParticleImage& image : art.images) names.push_back(image.name);
    layer_.set("texture", names.size() == 1 ? names.front() : Value(names));
    if (!art.flip_book.is_null()) layer_.set("flip_book", art.flip_book);

    const auto tint = [this](double lived) {
      return emitter_.color(lived).faded(std::max(emitter_.alpha(lived), 0.0));
    };
    return {std::move(layer_), last_birth ? std::optional(*last_birth + emitter_.life.max) : std::nullopt,
            std::max(emitter_.life.max, emitter_.interval), lightness_of(art.images.front(), tint)};
  }

 private:
  template <class T>
  Curve<T> eased(const Curve<T>& curve) const {
    return [this, curve](double lived) { return curve(emitter_.ease(lived)); };
  }

  void add_blend() {
    const Value& mode = emitter_.blend_mode;
    std::string name = mode.text() != nullptr ? replace_all(lower_case(*mode.text()), " ", "_") : "";
    if (name.ends_with("_npm")) name.resize(name.size() - 4);
    if (name == "add" || name == "multiply" || name == "screen" || name == "subtract" || name == "erase") {
      layer_.set("blend", name);
    } else if (!name.empty() && name != "normal") {
      context_.warn(mode.where, fmt::format("blendMode: {} is drawn as normal", summary(mode)));
    }
  }

  /// Gives the time of the last, if there is one.
  std::optional<Seconds> add_waves() {
    constexpr Seconds shortest_round = 1e-4;
    const double joined = std::ceil(shortest_round / emitter_.interval);  // waves in a round
    const Seconds round = std::max(emitter_.interval * joined, shortest_round);
    Value cycle = Value::Object{{"duration", round},
                                {"count", std::min<double>(emitter_.wave * joined, emitter_.most)},
                                {"explosiveness", 1},
                                {"most", emitter_.most}};
    if (emitter_.chance < 1) cycle.set("chance", emitter_.chance);
    const bool shares_life = emitter_.wave_shares_life && emitter_.wave > 1;
    (shares_life ? cycle : layer_).set("life", written(emitter_.life));

    std::optional<Seconds> end;
    if (emitter_.lifetime) {
      const double waves = waves_within(*emitter_.lifetime, emitter_.interval);
      if (waves == 0)
        context_.warn(where_, "emitterLifetime is no longer than frequency, so pixi emits nothing");
      end = std::max(waves - 0.5, 0.0) * emitter_.interval;
      cycle.set("spans", Value::List(1, Value::Object{{"from", 0}, {"to", without_noise(*end)}}));
    }
    layer_.set("cycle", std::move(cycle));
    return end;
  }

  void add_nozzle() {
    const Spawn& spawn = emitter_.spawn;
    Value nozzle =
        Value::Object{{"direction", written(at_depth(maths::heading(-emitter_.direction.at(0.5))))}};
    if (const Vec2 place = emitter_.position + spawn.center; place != Vec2{})
      nozzle.set("position", written(y_up(place)));
    if (spawn.size != Vec2{}) nozzle.set("size", written(spawn.size));
    if (spawn.shape == Spawn::Shape::chains) {
      Value::List lines;
      for (const std::vector<Vec2>& chain : spawn.chains) {
        Value::List corners;
        for (const Vec2 corner : chain) corners.push_back(written(y_up(corner)));
        lines.emplace_back(std::move(corners));
      }
      nozzle.set("shape", "lines");
      nozzle.set("lines", std::move(lines));
    } else if (spawn.shape != Spawn::Shape::box) {
      add_circle(nozzle);
    }
    layer_.set("nozzle", std::move(nozzle));
    layer_.set("dispersion", without_noise(std::min(emitter_.direction.max - emitter_.direction.min, 360.0)));
    layer_.set("sampling", "angles");
  }

  void add_circle(Value& nozzle) const {
    const Spawn& spawn = emitter_.spawn;
    const Range radius = range_between(std::abs(spawn.radius.min), std::abs(spawn.radius.max));
    nozzle.set("shape", radius.is_fixed() ? "ring" : "disc");
    nozzle.set("size", without_noise(2 * radius.max));
    if (!radius.is_fixed()) {
      nozzle.set("by_radius", true);
      if (radius.min > 0) nozzle.set("hole", without_noise(radius.min / radius.max));
    }
    if (spawn.spacing != 0) {
      nozzle.set("arc", written(Range(-spawn.first_angle)));
      nozzle.set("spacing", -spawn.spacing);
    }
    if (spawn.turns_particles) nozzle.set("turn_with_shape", true);
  }

  void add_motion() {
    const Varied& speed = emitter_.speed;
    const double first = speed.curve(0);
    const bool is_steady = extent_of(speed.curve).is_fixed();
    // pixi keeps a particle's direction only in its velocity, so one that starts at rest stays there.
    if (emitter_.acceleration || (!emitter_.path && (is_steady || first == 0))) {
      layer_.set("speed", written(speed.factor * first));
      if (!emitter_.acceleration && !is_steady)
        context_.warn(where_, "the speed starts at 0, so pixi never moves these particles");
    } else {
      layer_.set("speed", 0);
      layer_.set("motion", driven_motion());
    }
    if (const std::optional<Acceleration>& acceleration = emitter_.acceleration) {
      Value motion = Value::Object{{"acceleration", written(y_up(acceleration->push))}};
      if (acceleration->speed_limit > 0) motion.set("speed_limit", acceleration->speed_limit);
      layer_.set("motion", std::move(motion));
    }
  }

  Value driven_motion() const {
    const Curve<double> speed = eased(emitter_.speed.curve);
    const Range extent = extent_of(speed);
    const double peak = std::max({extent.max, -extent.min, 1e-9});
    // Off a path, a negative speed turns a particle round in every frame, so it gets nowhere.
    const double floor = emitter_.path ? -1 : 0;
    Value velocity = Value::Object{
        {"to", written(emitter_.speed.factor * peak)},
        {"by", written_curve([&](double lived) { return std::max(speed(lived) / peak, floor); })}};
    Value motion = Value::Object{{"velocity", std::move(velocity)}, {"tick_rate", 60}};
    if (emitter_.path) {
      const std::function<double(double)> path = path_of(*emitter_.path);
      const double way = without_noise(
          std::clamp(peak * emitter_.speed.factor.max * emitter_.life.max, 1.0, limits::coordinate));
      motion.set("sway",
                 Value::Object{{"length", way},
                               {"offset", written_curve([&](double share) { return -path(share * way); })}});
    }
    return motion;
  }

  void add_angles() {
    if (emitter_.acceleration && emitter_.acceleration->turns_sprite) {
      layer_.set("align", true);
      return;
    }
    if (!emitter_.fixed_angle) layer_.set("face_heading", true);
    if (emitter_.fixed_angle.value_or(0) != 0) layer_.set("angle", -emitter_.fixed_angle.value_or(0));
    if (emitter_.spin != Range()) layer_.set("spin", written(emitter_.spin * -1));
    if (emitter_.spin_acceleration != 0) layer_.set("spin_acceleration", -emitter_.spin_acceleration);
  }

  void add_size() {
    const Curve<double> scale = [curve = eased(emitter_.scale.curve)](double lived) {
      return std::abs(curve(lived));
    };
    const Range extent = extent_of(scale);
    const Range factor = emitter_.scale.factor;
    layer_.set("natural_size", true);
    layer_.set("size", written(Range{std::abs(factor.min), std::abs(factor.max)} * extent.max));
    if (!extent.is_fixed())
      curves_.set("size", written_curve([&](double lived) { return scale(lived) / extent.max; }));
  }

  void add_colors() {
    const Curve<double> alpha = [curve = eased(emitter_.alpha)](double lived) {
      return std::clamp(curve(lived), 0.0, 1.0);
    };
    const bool fades = !extent_of(alpha).is_fixed();
    if (fades) curves_.set("opacity", written_curve(alpha));
    Value ramp = written_ramp(eased(emitter_.color));
    const bool changes = ramp.list() == nullptr || ramp.list()->front() != ramp.list()->back();
    if (changes) curves_.set("color", std::move(ramp));
    const Color color = (changes ? Color::white() : emitter_.color(0)).faded(fades ? 1 : alpha(0));
    if (color != Color::white()) layer_.set("color", written(color));
  }

  const Emitter& emitter_;
  const Location& where_;
  const ImportContext& context_;
  Value layer_;
  Value curves_;  // its `over_life`
};

}  // namespace

ImportedHose hose_of(const Emitter& emitter, const std::string& name, const Location& where,
                     const ImportContext& context) {
  return HoseWriter(emitter, where, context).hose(name);
}

}  // namespace fxreel::pixi
