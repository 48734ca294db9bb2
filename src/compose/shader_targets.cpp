#include "compose/shader_targets.hpp"

#include <algorithm>

#include "compose/target_pool.hpp"

namespace fxreel {
namespace {

constexpr std::size_t roomy_bytes = 256U << 20U;
constexpr PixelSize shrunk{1, 1};

/// Ids run down from below the pool's.
constexpr std::int64_t first_id = static_cast<std::int64_t>(RenderTargetPool::lasting_id) - 1;

}  // namespace

void ShaderTargets::start_frame(std::vector<Pass>& passes) {
  ++frame_;
  // A layer that holds its picture is not drawn in every frame, and would have to run from its start again.
  constexpr std::int64_t patience = 240;  // frames
  const std::int64_t oldest = frame_ - (is_short_of_memory() ? 1 : patience);
  for (auto entry = kept_.begin(); entry != kept_.end();) {
    if (entry->second.last_frame >= oldest) {
      ++entry;
      continue;
    }
    for (Kept::Image& image : entry->second.images) give_back(image.target);
    for (std::optional<RenderTarget>& buffer : entry->second.buffers) give_back(buffer);
    entry = kept_.erase(entry);
  }
  for (Slot& slot : slots_) {
    if (slot.is_taken || slot.last_frame >= frame_ - 1 || slot.target.size == shrunk) continue;
    slot.target.size = shrunk;
    passes.emplace_back(ClearPass{slot.target, PixelRect::all_of(shrunk), {}});
  }
}

ShaderTargets::Kept& ShaderTargets::kept_for(Hash user) {
  Kept& kept = kept_[user];
  kept.last_frame = frame_;
  return kept;
}

RenderTarget ShaderTargets::take(PixelSize size, Precision precision) {
  auto slot = std::ranges::find_if(slots_, [&](const Slot& each) {
    return !each.is_taken && each.target.size == size && each.target.precision == precision;
  });
  // The bound keeps sizes that change with every tick from adding up.
  constexpr std::ptrdiff_t most_free = 32;
  const bool is_crowded = std::ranges::count(slots_, false, &Slot::is_taken) > most_free;
  if (slot == slots_.end())
    slot = std::ranges::find_if(slots_, [&](const Slot& each) {
      return !each.is_taken && (is_crowded || each.last_frame < frame_ - 1);
    });
  if (slot == slots_.end()) slot = slots_.emplace(slot);
  *slot = {{static_cast<RenderTargetId>(first_id - (slot - slots_.begin())), size, precision}, true, frame_};
  return slot->target;
}

void ShaderTargets::give_back(std::optional<RenderTarget>& target) {
  if (!target) return;
  Slot& slot = slots_[static_cast<std::size_t>(first_id - static_cast<std::int64_t>(target->id))];
  slot.is_taken = false;
  slot.last_frame = frame_;
  target.reset();
}

bool ShaderTargets::is_short_of_memory() const {
  std::size_t bytes = 0;
  for (const Slot& slot : slots_)
    bytes += slot.is_taken ? slot.target.size.area() * texel_bytes(slot.target.precision) : 0;
  return bytes > roomy_bytes;
}

}  // namespace fxreel
