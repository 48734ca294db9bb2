#include "particles/godot_timing.hpp"

#include <cmath>

namespace fxreel {

std::optional<Turn> GodotTiming::turn_of(const Cycle& cycle, std::int64_t round, std::int64_t number,
                                         Seconds duration) {
  const double ticks_a_round = duration * cycle.godot_timing->tick_rate;
  const auto first_tick_past = [&](double place) {
    const double exact = (static_cast<double>(round) + place) * ticks_a_round;
    const auto last = static_cast<std::int64_t>(exact + 1e-6);
    const bool is_tie = exact - static_cast<double>(last) < 1e-6;
    return is_tie && runs_ahead(cycle, ticks_a_round, last, place) ? last : last + 1;
  };
  const std::int64_t passes_even_place = first_tick_past(static_cast<double>(number) / cycle.count);
  for (const bool has_passed : {true, false}) {
    auto bits = static_cast<std::uint32_t>((has_passed ? round : round - 1) * cycle.count + number);
    for (int i = 0; i < 2; ++i) bits = ((bits >> 16U) ^ bits) * 0x45d9f3bU;
    const double phase = cycle.phase_of(number, (((bits >> 16U) ^ bits) % 65'536U) / 65'536.0);
    const std::int64_t tick = first_tick_past(phase);
    if ((tick >= passes_even_place) == has_passed)
      return Turn{phase,
                  static_cast<double>(tick) < (static_cast<double>(round) + phase) * ticks_a_round + 1e-6};
  }
  return std::nullopt;
}

bool GodotTiming::runs_ahead(const Cycle& cycle, double ticks_a_round, std::int64_t tick, double place) {
  constexpr std::size_t most_ticks = 1'800;  // later ones are taken as exact
  if (tick >= static_cast<std::int64_t>(most_ticks)) return false;
  const auto round = static_cast<float>(cycle.godot_timing->round);
  if (!readings_) {
    const auto frame = static_cast<float>(1 / cycle.godot_timing->tick_rate);
    const float step = frame * static_cast<float>(round * cycle.godot_timing->tick_rate / ticks_a_round);
    std::vector<float> readings{0};
    while (readings.size() < most_ticks) readings.push_back(std::fmod(readings.back() + step, round));
    readings_ = std::make_shared<const std::vector<float>>(std::move(readings));
  }
  const float lead = (*readings_)[static_cast<std::size_t>(tick)] - static_cast<float>(place) * round;
  return std::remainder(lead, round) > 0;
}

}  // namespace fxreel
