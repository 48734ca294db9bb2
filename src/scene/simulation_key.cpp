#include "scene/simulation_key.hpp"

#include <algorithm>
#include <array>

#include "view/state_hash.hpp"

namespace fxreel {
namespace {

/// Of a scene or a layer. Leaving one out costs only time.
constexpr std::array look_keys{"background", "hdr",   "effects",   "opacity",
                               "blend",      "color", "end_color", "colors"};

/// Such a hose's particles keep the colours that others had, or go by what another layer draws.
bool reads_looks(const Value& owner) {
  const auto has = [&owner](std::string_view key, std::string_view inner) {
    return owner.find(key) != nullptr && owner.find(key)->find(inner) != nullptr;
  };
  if (has("spawn", "inherit_color") || has("nozzle", "layer") || has("gather", "layer")) return true;
  return std::ranges::any_of(std::array{"layers", "children"}, [&owner](const char* key) {
    const Value* layers = owner.find(key);
    return layers != nullptr && layers->list() != nullptr &&
           std::ranges::any_of(*layers->list(), reads_looks);
  });
}

void add_without_looks(Hasher& hasher, const Value& owner) {
  if (owner.object() == nullptr) return;
  for (const Member& member : *owner.object()) {
    if (std::ranges::find(look_keys, member.key) != look_keys.end()) continue;
    hasher.add(member.key);
    if ((member.key != "layers" && member.key != "children") || member.value.list() == nullptr) {
      add_value(hasher, member.value);
      continue;
    }
    for (const Value& layer : *member.value.list()) add_without_looks(hasher, layer);
    hasher.add("]");
  }
  hasher.add("}");
}

}  // namespace

Hash simulation_key(const Value& scene) {
  Hasher hasher;
  if (reads_looks(scene)) {
    add_value(hasher, scene);
  } else {
    add_without_looks(hasher, scene);
  }
  return hasher.finish();
}

}  // namespace fxreel
