#pragma once

#include <algorithm>
#include <vector>

#include "param/basic_codecs.hpp"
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

/// A constant or keyframes. T needs `+`, `-`, `* double` and `clamped`.
template <class T>
class Animated {
 public:
  Animated(T constant = T{}) : values_{constant} {}

  bool is_constant() const { return values_.size() == 1; }
  T at(Seconds time) const { return is_constant() ? values_.front() : at(timeline_.locate(time)); }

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
  const std::vector<T>& values() const { return values_; }

 private:
  friend struct Codec<Animated>;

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
    if (!in.is_constant())
      found.push_back({key, &in.timeline_, [&in](Seconds time) { return write(in, time); }});
  }

  static Shape shape(const Rules& rules) {
    const Shape constant = Codec<T>::shape(rules);
    return Shape::either({constant, Timeline::shape(constant)}, constant.words);
  }
};

}  // namespace fxreel
