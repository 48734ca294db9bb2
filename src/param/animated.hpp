#pragma once

#include <algorithm>
#include <vector>

#include "param/basic_codecs.hpp"
#include "param/driven.hpp"
#include "param/timeline.hpp"

namespace fxreel {

// Eases and smooth curves overshoot; these keep a value inside what its declaration allows.
inline double clamped(double number, Bounds b) { return std::clamp(number, b.min, b.max); }
inline Vec2 clamped(Vec2 v, Bounds b) { return {clamped(v.x, b), clamped(v.y, b)}; }
inline Vec3 clamped(Vec3 v, Bounds b) { return {clamped(v.x, b), clamped(v.y, b), clamped(v.z, b)}; }
inline Color clamped(Color c, Bounds) {
  constexpr Bounds unit{0, 1};
  return {clamped(c.r, unit), clamped(c.g, unit), clamped(c.b, unit), clamped(c.a, unit)};
}

// How a wiggle moves a value of each type.
constexpr double nudged(double number, Vec3 by) { return number + by.x; }
constexpr Vec2 nudged(Vec2 v, Vec3 by) { return v + by.xy(); }
constexpr Vec3 nudged(Vec3 v, Vec3 by) { return v + by; }
constexpr Color nudged(Color c, Vec3 by) { return c + Color{by.x, by.x, by.x, 0}; }

/// A constant, keyframes or a sound's level, with any wiggles on top. T needs `+`, `-`, `* double`, `nudged`
/// and `clamped`.
template <class T>
class Animated {
 public:
  Animated(T constant = T{}) : values_{constant} {}

  bool is_constant() const { return values_.size() == 1 && !drivers_; }
  bool has_keys() const { return timeline_.keys.size() > 1; }
  /// By a wiggle or a sound.
  bool is_driven() const { return drivers_ != nullptr; }

  T at(Seconds time) const {
    if (drivers_) [[unlikely]]
      return driven_at(time);
    return values_.size() == 1 ? values_.front() : at(timeline_.locate(time));
  }

  T at(Timeline::Cursor cursor) const {
    const T& from = values_[cursor.span];
    const T& to = values_[cursor.span + 1];
    const double u = cursor.amount;
    if (u == 1) return to;
    T value = mix(from, to, u);
    if (timeline_.curve == Curve::smooth) {  // a cubic Hermite curve, as its departure from the chord
      const Bends bends = bends_of(cursor.span);
      value = value + (bends.leaving * (1 - u) - bends.arriving * u) * (u * (1 - u));
    }
    return clamped(value, bounds_);
  }

  /// The direction of travel, at any length. At rest it is that of the nearest earlier movement,
  /// or else of the first; zero only if the value never changes.
  T heading_at(Seconds time) const {
    const T none = values_.front() - values_.front();
    if (is_constant()) return none;
    constexpr Seconds instant = 1e-4;
    if (drivers_) return at(time + instant) - at(time - instant);
    Timeline::Cursor cursor = timeline_.locate(time);
    const auto rests = [&] { return values_[cursor.span] == values_[cursor.span + 1]; };
    while (rests() && cursor.span > 0) cursor = {cursor.span - 1, 1, cursor.backward};
    while (rests() && cursor.span + 2 < values_.size()) cursor = {cursor.span + 1, 0, cursor.backward};
    T heading = values_[cursor.span + 1] - values_[cursor.span];
    if (timeline_.curve == Curve::smooth) {
      const Bends bends = bends_of(cursor.span);
      const double u = std::clamp(cursor.amount, 0.0, 1.0);
      heading = heading + bends.leaving * ((1 - u) * (1 - 3 * u)) - bends.arriving * (u * (2 - 3 * u));
    }
    return cursor.backward ? none - heading : heading;
  }

  const Timeline& timeline() const { return timeline_; }
  /// One for each key, or the constant.
  const std::vector<T>& key_values() const { return values_; }
  /// Those, or the two that a sound leads between; each as far either way as it can wiggle.
  std::vector<T> values() const {
    if (!drivers_) return values_;
    std::vector<T> extremes;
    for (const T& value : values_) {
      for (const double side : {-1, 1})
        extremes.push_back(clamped(nudged(value, widest_wiggle(*drivers_) * side), bounds_));
    }
    return extremes;
  }

 private:
  friend struct Codec<Animated>;

  [[gnu::noinline]] T driven_at(Seconds time) const {
    T base = has_keys() ? at(timeline_.locate(time)) : values_.front();
    if (const std::optional<double> level = sound_level(*drivers_, time))
      base = mix(base, values_.back(), *level);
    return clamped(nudged(base, wiggle_offset(*drivers_, time)), bounds_);
  }

  /// The tangents at the two ends of a span, less its chord.
  struct Bends {
    T leaving;
    T arriving;
  };

  Bends bends_of(std::size_t span) const {
    const T chord = values_[span + 1] - values_[span];
    const Seconds length = duration_of(span);
    const std::size_t spans = values_.size() - 1;
    const bool closed = timeline_.repeat == Repeat::loop && values_.front() == values_.back();
    // Catmull-Rom over time: the velocity at a key is the mean velocity of the spans that meet there.
    const auto bend_with = [&](std::size_t other, bool exists) {
      const bool flows = exists && duration_of(other) > 0 && !timeline_.keys[other + 1].ease.jumps();
      if (!flows) return chord - chord;
      return (chord + values_[other + 1] - values_[other]) * (length / (length + duration_of(other))) - chord;
    };
    return {bend_with((span + spans - 1) % spans, span > 0 || closed),
            bend_with((span + 1) % spans, span + 1 < spans || closed)};
  }

  Seconds duration_of(std::size_t span) const {
    return timeline_.keys[span + 1].time - timeline_.keys[span].time;
  }

  std::vector<T> values_;
  Timeline timeline_;
  Bounds bounds_;
  std::shared_ptr<Drivers> drivers_;  // null for most
};

template <class T>
struct Codec<Animated<T>> {
  static bool accepts(const Value& value) { return value.object() != nullptr || Codec<T>::accepts(value); }

  static void read(const Value& value, Animated<T>& out, const Rules& rules, Reader& reader) {
    T constant = out.values_.front();
    if (value.object() == nullptr) {
      Codec<T>::read(value, constant, rules, reader);
      out = constant;
      return;
    }
    if (value.find("wiggle") != nullptr || value.find("sound") != nullptr)
      return read_driven(value, out, rules, reader);
    const std::vector<const Value*> written = out.timeline_.read(value, reader);
    out.bounds_ = rules.bounds;
    out.values_.assign(std::max<std::size_t>(1, written.size()), constant);
    const Reader::Step in_keys(reader, "keys");
    for (std::size_t i = 0; i < written.size(); ++i) {
      const Reader::Step at_key(reader, i);
      const Reader::Step at_value(reader, "value");
      if (written[i] != nullptr) Codec<T>::read(*written[i], out.values_[i], rules, reader);
    }
  }

  static Value write(const Animated<T>& in, Seconds time) { return Codec<T>::write(in.at(time), time); }

  static void find_keyframes(Animated<T>& in, const std::string& key, KeyframedList& found) {
    if (in.has_keys()) found.push_back({key, &in.timeline_, [&in](Seconds time) { return write(in, time); }});
    if (in.drivers_) find_wiggles(in.drivers_, key, found);
  }

  static Shape shape(const Rules& rules) {
    const Shape constant = Codec<T>::shape(rules);
    return Shape::either({constant, Timeline::shape(constant)}, constant.words);
  }

 private:
  static void read_driven(const Value& value, Animated<T>& out, const Rules& rules, Reader& reader) {
    if (value.find("wiggle") != nullptr) {
      if (const Value* base = value.find("value")) {
        const Reader::Step step(reader, "value");
        read(*base, out, rules, reader);
      }
      read_wiggle(value, rules, out.drivers_, reader);
    } else if (const Value::List* ends = read_sound_drive(value, out.drivers_, reader)) {
      out.values_.assign(2, T(out.values_.front()));
      const Reader::Step in_range(reader, "range");
      for (std::size_t i = 0; i < 2; ++i) {
        const Reader::Step at_end(reader, i);
        Codec<T>::read((*ends)[i], out.values_[i], rules, reader);
      }
    }
    out.bounds_ = rules.bounds;
  }
};

}  // namespace fxreel
