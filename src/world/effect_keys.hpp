#pragma once

#include <optional>

#include "param/timeline.hpp"

namespace fxreel {

/// What an effect does outside its time.
enum class Idle { remove, hold };
constexpr std::string_view names_of(Idle) { return "remove hold"; }

/// How far an effect has got.
struct Playhead {
  Seconds elapsed = 0;  // since its start; it stands still while the effect holds
  double through = 0;   // the present play, 0 to 1
  double progress = 0;  // the same, reversed and eased; some eases overshoot
};

/// The keys that every effect takes.
struct EffectKeys {
  Seconds start = 0;
  std::optional<Seconds> duration;
  Ease ease;
  bool reverse = false;
  Repeat repeat = Repeat::none;
  std::optional<int> plays;
  Idle before = Idle::remove;
  Idle after = Idle::remove;
  std::int64_t seed = 0;

  void describe(Table& table);
  void check(Findings& findings) const;
  /// Both times are on its layer's clock. Nothing, while the effect does not apply.
  std::optional<Playhead> playhead_at(Seconds time, Seconds scene_end) const;
};

}  // namespace fxreel
