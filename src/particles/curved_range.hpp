#pragma once

#include "base/random.hpp"
#include "param/life_curve.hpp"
#include "param/range.hpp"
#include "particles/particle_channel.hpp"

namespace fxreel {

/// A quantity that is drawn at random and then follows a curve. It is written as a plain range, or as an
/// object.
struct CurvedRange {
  /// What one particle, or one round of a cycle, has drawn.
  struct Drawn {
    double start = 0;
    double gain = 0;
    const LifeCurve<double>* by = nullptr;

    double at(double fraction) const { return start + (by != nullptr ? gain * by->at(fraction) : gain); }
  };

  Range from;
  Animated<Range> to;
  bool relative = false;
  std::optional<LifeCurve<double>> by;

  void describe(Table& table);
  /// `time` is on its layer's clock.
  Drawn drawn(RandomKey random, ParticleChannel channel, Seconds time) const;
  /// It never passes this.
  double greatest() const;
};

template <>
struct Codec<CurvedRange> {
  static bool accepts(const Value& value) { return Codec<Animated<Range>>::accepts(value); }
  static void read(const Value& value, CurvedRange& out, const Rules& rules, Reader& reader);
  static void find_keyframes(CurvedRange& in, const std::string& key, KeyframedList& found);
  static Value write(const CurvedRange& in, Seconds time);
  static Shape shape(const Rules& rules);
};

/// Its name among a `Shape`'s parts.
constexpr std::string_view curved_range_name = "curved_range";

}  // namespace fxreel
