#include "compose/target_pool.hpp"

#include <algorithm>

namespace fxreel {

RenderTarget RenderTargetPool::take(PixelSize size, Precision precision) {
  const auto is_free = [this](const Slot& slot) {
    return std::ranges::find(taken_, slot.target.id) == taken_.end();
  };
  auto slot = std::ranges::find_if(slots_, [&](const Slot& each) {
    return each.target.size == size && each.target.precision == precision && is_free(each);
  });
  // Making a texture anew is slow, so first take one that the last frame did without. The bound keeps many
  // sizes in one frame from adding up.
  constexpr std::ptrdiff_t most_idle = 48;
  if (slot == slots_.end())
    slot = std::ranges::find_if(slots_, [this](const Slot& each) { return each.last_frame < frame_ - 1; });
  if (slot == slots_.end() && std::ssize(slots_) - std::ssize(taken_) >= most_idle)
    slot = std::ranges::find_if(slots_.rbegin(), slots_.rend(), is_free).base() - 1;
  if (slot == slots_.end()) slot = slots_.emplace(slot);
  *slot = {{static_cast<RenderTargetId>(slot - slots_.begin()), size, precision}, frame_};
  taken_.push_back(slot->target.id);
  return slot->target;
}

}  // namespace fxreel
