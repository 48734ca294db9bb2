#include "world/snapshots.hpp"

#include <bit>

namespace fxreel {

bool SnapshotStore::is_due(StepNumber step, int steps_a_second) {
  if (step < 0 || step % steps_a_second != 0) return false;
  const auto seconds = static_cast<std::uint64_t>(step / steps_a_second);
  return seconds % std::bit_floor(std::max<std::uint64_t>(seconds / 8, 1)) == 0;
}

std::shared_ptr<const WorldState> SnapshotStore::latest(Hash key, StepNumber step) const {
  const std::scoped_lock lock(mutex_);
  const auto after = snapshots_.upper_bound({key, step});
  if (after == snapshots_.begin() || std::prev(after)->first.first != key) return nullptr;
  return std::prev(after)->second;
}

void SnapshotStore::keep(Hash key, const WorldState& state, std::size_t bytes) {
  constexpr std::size_t budget = 32U << 20U;
  const std::scoped_lock lock(mutex_);
  if (bytes_ + bytes > budget || snapshots_.contains({key, state.step})) return;
  snapshots_[{key, state.step}] = std::make_shared<const WorldState>(state);
  bytes_ += bytes;
}

}  // namespace fxreel
