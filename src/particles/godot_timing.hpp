#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "particles/cycle.hpp"

namespace fxreel {

/// When a counted particle is born.
struct Turn {
  double phase = 0;       // when it is due, as a share of its round
  bool is_early = false;  // it is due just as a tick ends, and that tick bears it rather than the next
};

/// The turns that Godot gives at a steady frame rate. It adds its ticks up in floats, whose rounding decides
/// each turn that falls on a tick's end. With round numbers, many do.
class GodotTiming {
 public:
  /// Godot hashes a particle's number with the round's, or with the round's before until the clock has passed
  /// its even place. A turn is missed if it is too late by the one and too early by the other.
  std::optional<Turn> turn_of(const Cycle& cycle, std::int64_t round, std::int64_t number, Seconds duration);

 private:
  /// Whether the clock, after so many ticks, is past a place at which it should stand exactly.
  bool runs_ahead(const Cycle& cycle, double ticks_a_round, std::int64_t tick, double place);

  std::shared_ptr<const std::vector<float>> readings_;  // by tick, from the first tie on
};

}  // namespace fxreel
