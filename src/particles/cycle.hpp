#pragma once

#include "particles/curved_range.hpp"
#include "world/lifetime.hpp"

namespace fxreel {

struct GodotClock {
  double tick_rate = 60;
  double round = 1;
  bool lingers = false;

  void describe(Table& table);
};

/// The key `cycle`: births in rounds, as game engines have them.
struct Cycle {
  /// A stretch of time in which it is switched on.
  struct Span {
    Seconds from = 0;
    std::optional<Seconds> to;

    void describe(Table& table);
  };

  Range duration = 1;
  Range delay;
  bool repeat = true;
  bool refill = false;
  std::vector<Span> spans;
  std::optional<Seconds> spans_every;

  int count = 0;
  int strand = 1;
  double explosiveness = 0;
  double randomness = 0;
  std::optional<GodotClock> godot_timing;
  Animated<double> chance = 1;
  std::optional<double> birth_ticks;

  std::optional<CurvedRange> rate;
  int opening = 0;
  int least = 0;
  std::optional<int> most;

  std::optional<CurvedRange> life;
  Range cut = 1;
  std::optional<CurvedRange> age;
  bool independent_life = false;
  bool independent_age = false;
  std::optional<CurvedRange> width;
  std::optional<CurvedRange> height;

  static constexpr double tick_rate = 60;  // how often `rate` and `least` are looked at

  void describe(Table& table);
  void check(Findings& findings) const;
  /// When a counted particle is due, as a share of its round. `luck` is from 0 to 1.
  double phase_of(std::int64_t number, double luck) const {
    return (static_cast<double>(number) + randomness * luck) / count * (1 - explosiveness);
  }
  /// No fewer than are born within any span of this length.
  double most_within(Seconds span) const;
  /// Whether it goes on for as long as its layer does.
  bool is_endless() const;
  /// Makes a whole number of rounds fit a lap.
  void fit_to_loop(LoopFit& fit);
};

}  // namespace fxreel
