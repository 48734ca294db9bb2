#include "import/libgdx/emitter_hose.hpp"

#include <algorithm>
#include <cmath>

#include "import/engines/keyframes.hpp"
#include "import/formats/fields.hpp"
#include "import/libgdx/emission_rate.hpp"

namespace fxreel::libgdx {
namespace {

constexpr Seconds millisecond = 0.001;

Seconds in_whole_frames(Seconds time) { return std::ceil(time * frame_rate - 1e-6) / frame_rate; }

Range in_seconds(Range milliseconds) { return clamped(milliseconds * millisecond, {0, limits::seconds}); }

/// With all its digits, or later rounds would drift off the frames.
Value written_time(Range time) { return time.is_fixed() ? Value(time.min) : written(time); }

template <class T, class Write>
Value written_timeline(const Timeline<T>& line, const Write& write) {
  const auto& points = line.points;
  if (!line.changes() || (points.size() == 2 && points[0].time == 0 && points[1].time == 1))
    return Value::List{write(points.front().value), write(points.back().value)};
  Value::List keys;
  for (const auto& point : points)
    keys.emplace_back(Value::Object{{"t", without_noise(point.time)}, {"value", write(point.value)}});
  return Value::Object{{"keys", std::move(keys)}};
}

/// If it never changes, and one draw gives it.
std::optional<Range> plain_range_of(const Quantity& quantity) {
  const double share = quantity.scaling.points.front().value;
  const bool low_counts = !quantity.low.is_fixed() && (quantity.relative || share != 1);
  if (quantity.scaling.changes() || (low_counts && !quantity.high.is_fixed() && share != 0))
    return std::nullopt;
  return quantity.range_at(share);
}

/// `unit` is the file's, in ours.
Value curved_range_of(const Quantity& quantity, double unit = 1, Bounds bounds = {}) {
  if (const std::optional<Range> plain = plain_range_of(quantity))
    return located(written(clamped(*plain * unit, bounds)), quantity.where);
  Value curved;
  if (quantity.low != Range()) curved.set("from", written(clamped(quantity.low * unit, {})));
  curved.set("to", written(clamped(quantity.high * unit, {})));
  if (quantity.relative) curved.set("relative", true);
  curved.set("by", written_timeline(quantity.scaling, without_noise));
  return located(std::move(curved), quantity.where);
}

class HoseWriter {
 public:
  HoseWriter(const Emitter& emitter, const std::string& name)
      : emitter_(emitter), layer_(Value::Object{{"type", "hose"}, {"name", name}}) {}

  ImportedHose hose(const std::vector<Sprite>& sprites) && {
    if (!emitter_.attached) layer_.set("space", "canvas");
    if (emitter_.additive) layer_.set("blend", "add");
    Value cycle = rounds();
    Value mouth = nozzle(cycle);
    layer_.set("cycle", std::move(cycle));
    layer_.set("nozzle", std::move(mouth));
    add_motion();
    add_sizes_and_angles();
    add_colors();
    add_sprites(sprites);

    const Seconds life = std::max(emitter_.life.greatest() * millisecond, 0.0);
    const Seconds round = in_seconds(emitter_.delay).max + in_seconds(emitter_.duration).max;
    // The engine draws its slots in order, and a steady stream comes round to the first once in a life.
    if (!emitter_.additive && life > 0 && (emitter_.continuous || round > life))
      layer_.set("draw_cycle", std::clamp(in_whole_frames(life), 1 / frame_rate, limits::seconds));
    const auto tint = [this](double lived) {
      return emitter_.tint.at(lived).faded(
          std::max(mean_opacity_at(emitter_.transparency.scaling.at(lived)), 0.0));
    };
    return {located(std::move(layer_), emitter_.where),
            emitter_.continuous ? std::nullopt : std::optional(round + life),
            std::max(round, in_seconds(emitter_.delay).max + life),
            lightness_of(sprites.empty() ? ParticleImage() : sprites.front().image, tint)};
  }

 private:
  /// Starting over takes the engine a frame, in which it emits too. A single round starts a millisecond
  /// early, and runs to a frame's end.
  Range round_length() const {
    const Range duration = in_seconds(emitter_.duration);
    const Range single{in_whole_frames(duration.min + millisecond),
                       in_whole_frames(duration.max + millisecond)};
    return clamped(emitter_.continuous ? duration + Range(1 / frame_rate) : single, {0, limits::seconds});
  }

  /// A timeline ends with the file's duration, a little before the round does.
  Quantity over_round(Quantity quantity) const {
    const double share = in_seconds(emitter_.duration).at(0.5) / round_length().at(0.5);
    for (auto& point : quantity.scaling.points) point.time *= share;
    return quantity;
  }

  Value rounds() const {
    Value cycle;
    if (emitter_.delay.max > 0) {
      const Range delay = in_seconds(emitter_.delay);
      cycle.set("delay", written_time(delay.is_fixed() ? Range(in_whole_frames(delay.min))
                                                       : delay + Range(0.5 / frame_rate)));
    }
    cycle.set("duration", written_time(round_length()));
    if (!emitter_.continuous) cycle.set("repeat", false);
    if (emitter_.emission.greatest() > 0)
      cycle.set("rate",
                curved_range_of(effective_rate(over_round(emitter_.emission)), 1, {0, limits::coordinate}));
    cycle.set("opening", 1);
    if (emitter_.least > 0) cycle.set("least", emitter_.least);
    cycle.set("most", emitter_.most);

    const auto add_time = [&](const std::string& key, const Quantity& time) {
      cycle.set(key, curved_range_of(over_round(time), millisecond, {0, limits::seconds}));
      if (time.independent) cycle.set("independent_" + key, true);
    };
    add_time("life", emitter_.life);
    if (emitter_.life_offset.active) add_time("age", emitter_.life_offset);
    return cycle;
  }

  /// A side of its shape that changes is 1 here, and goes into the cycle.
  Value nozzle(Value& cycle) const {
    Value nozzle = Value::Object{{"direction", Value::List{1, 0, 0}}};
    const Range x = emitter_.x_offset;
    const Range y = emitter_.y_offset;
    if (const Vec2 middle{x.at(0.5), y.at(0.5)}; middle != Vec2{}) nozzle.set("position", written(middle));
    if (!x.is_fixed() || !y.is_fixed()) nozzle.set("jitter", written(Vec2{x.max - x.min, y.max - y.min}));
    if (!has_shape()) return nozzle;

    const auto side = [&](std::string_view key, const Quantity& quantity) {
      const std::optional<Range> plain = plain_range_of(quantity);
      if (plain && plain->is_fixed()) return plain->min;
      cycle.set(key, curved_range_of(over_round(quantity)));
      return 1.0;
    };
    const Vec2 size{side("width", emitter_.spawn_width), side("height", emitter_.spawn_height)};
    if (emitter_.shape == SpawnShape::line) {
      nozzle.set("shape", "lines");
      nozzle.set("lines", Value::List(1, Value::List{written(Vec2{}), written(size)}));
      return nozzle;
    }
    nozzle.set("size", written(Vec2{std::abs(size.x), std::abs(size.y)}));
    if (emitter_.shape == SpawnShape::square) return nozzle;
    nozzle.set("shape", emitter_.edges ? "ring" : "disc");
    // The engine's names for the sides are those of a screen whose y runs down.
    if (emitter_.edges && emitter_.side != EllipseSide::both)
      nozzle.set("arc", written(emitter_.side == EllipseSide::top ? Range{-179, 0} : Range{0, 179}));
    if (leaves_outwards()) nozzle.set("turn_with_shape", true);
    return nozzle;
  }

  bool has_shape() const {
    const bool is_flat =
        plain_range_of(emitter_.spawn_width) == Range() || plain_range_of(emitter_.spawn_height) == Range();
    return emitter_.shape != SpawnShape::point && !(emitter_.shape == SpawnShape::ellipse && is_flat);
  }

  /// An ellipse's edge replaces the angle, unless that has a timeline.
  bool leaves_outwards() const {
    return has_shape() && emitter_.edges && emitter_.velocity.active && !emitter_.angle.scaling.changes();
  }

  void add_motion() {
    layer_.set("speed", 0);
    layer_.set("dispersion", 0);
    Value motion;
    if (emitter_.angle.active && !leaves_outwards()) motion.set("direction", curved_range_of(emitter_.angle));
    if (emitter_.velocity.active) {  // without it, the engine moves nothing
      motion.set("velocity", curved_range_of(emitter_.velocity));
      if (emitter_.wind.active) motion.set("velocity_x", curved_range_of(emitter_.wind));
      if (emitter_.gravity.active) motion.set("velocity_y", curved_range_of(emitter_.gravity));
    }
    if (motion.is_null()) return;
    motion.set("tick_rate", frame_rate);
    layer_.set("motion", std::move(motion));
  }

  void add_sizes_and_angles() {
    layer_.set("width", curved_range_of(emitter_.x_scale));
    if (emitter_.y_scale.active) layer_.set("height", curved_range_of(emitter_.y_scale));
    if (emitter_.rotation.active) layer_.set("turn", curved_range_of(emitter_.rotation));
    // The engine adds the angle only on some of its paths.
    const bool steers = emitter_.angle.scaling.changes();
    const bool spins = emitter_.rotation.scaling.changes();
    const bool can_align =
        emitter_.velocity.active ? !steers || spins : emitter_.rotation.active && !steers && !spins;
    if (emitter_.aligned && can_align) layer_.set("face_heading", true);
  }

  double mean_opacity_at(double scaling) const { return emitter_.transparency.range_at(scaling).at(0.5); }

  void add_colors() {
    Value curves;
    if (emitter_.tint.changes()) {
      curves.set("color", written_timeline(emitter_.tint, [](Color color) { return written(color); }));
    } else {
      layer_.set("color", written(emitter_.tint.at(0)));
    }
    // A particle draws one factor, with the spread that the opacity has at its peak.
    const Quantity& opacity = emitter_.transparency;
    const double peak = std::ranges::max(opacity.scaling.points, {}, [this](const auto& point) {
                          return mean_opacity_at(point.value);
                        }).value;
    const Range spread = clamped(opacity.range_at(peak), {0, 1});
    if (!spread.is_fixed())
      layer_.set("color_range", Value::List{written(Color::white().faded(spread.min)),
                                            written(Color::white().faded(spread.max))});
    const double whole = spread.is_fixed() ? 1 : spread.at(0.5);
    curves.set("opacity", written_timeline(opacity.scaling, [&](double scaling) {
                 return without_noise(std::clamp(mean_opacity_at(scaling) / whole, 0.0, 1.0));
               }));
    layer_.set("over_life", std::move(curves));
  }

  void add_sprites(const std::vector<Sprite>& sprites) {
    if (sprites.empty()) return;
    Value::List names;
    for (const Sprite& sprite : sprites) names.push_back(sprite.image.name);
    layer_.set("texture", names.size() == 1 ? names.front() : Value(names));
    if (sprites.front().is_pixel_art) layer_.set("filter", "nearest");
    if (emitter_.sprite_mode == SpriteMode::animated && names.size() > 1)
      layer_.set("flip_book", Value::Object{{"sequence", names.size()}});
  }

  const Emitter& emitter_;
  Value layer_;
};

}  // namespace

ImportedHose hose_of(const Emitter& emitter, const std::string& name, const std::vector<Sprite>& sprites) {
  return HoseWriter(emitter, name).hose(sprites);
}

}  // namespace fxreel::libgdx
