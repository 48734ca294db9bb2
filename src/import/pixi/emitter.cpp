#include "import/pixi/emitter.hpp"

#include <cmath>

#include "import/formats/fields.hpp"

namespace fxreel::pixi {

Range range_between(double first, double second) {
  return {std::min(first, second), std::max(first, second)};
}

Range range_at(const Value& owner, std::string_view first_key, std::string_view second_key) {
  return range_between(number_at(owner, first_key), number_at(owner, second_key));
}

Spawn Spawn::box_of(const Value& rectangle) {
  const Vec2 size = vector_at(rectangle, "w", "h");
  return {.center = vector_at(rectangle, "x", "y") + size * 0.5,
          .size = {std::abs(size.x), std::abs(size.y)}};
}

Spawn Spawn::chains_of(const Value& owner, std::string_view key) {
  Spawn spawn;
  const auto add = [&spawn](std::span<const Value> corners) {
    if (corners.size() < 2) return;
    spawn.shape = Shape::chains;
    std::vector<Vec2>& chain = spawn.chains.emplace_back();
    for (const Value& corner : corners) chain.push_back(vector_at(corner, "x", "y"));
  };
  const std::span<const Value> items = list_at(owner, key);
  if (!items.empty() && items.front().list() == nullptr) add(items);
  for (const Value& item : items) {
    if (item.list() != nullptr) add(*item.list());
  }
  return spawn;
}

Emitter emitter_of(const Value& config, const ImportContext& context) {
  const auto positive_at = [&config](std::string_view key) -> std::optional<double> {
    constexpr double any = 1e18;  // people write huge numbers for "no limit"
    const double number = number_at(config, key, 0, {-any, any});
    return number > 0 ? std::optional(number) : std::nullopt;
  };
  const auto count_at = [&](std::string_view key, double fallback) {
    return static_cast<int>(
        std::ceil(std::min(positive_at(key).value_or(fallback), limits::emitter_particles)));
  };
  Emitter emitter;
  emitter.life = clamped(range_at(object_at(config, "lifetime"), "min", "max"), {0, limits::seconds});
  emitter.ease = ease_of(config);
  emitter.interval = std::clamp(positive_at("frequency").value_or(1), 1e-9, limits::seconds);
  emitter.wave = count_at("particlesPerWave", 1);
  emitter.chance = std::min(positive_at("spawnChance").value_or(1), 1.0);
  emitter.lifetime = positive_at("emitterLifetime");
  if (emitter.lifetime > limits::seconds) emitter.lifetime.reset();
  emitter.most = count_at("maxParticles", 1000);
  emitter.adds_at_back = flag_at(config, "addAtBack");
  if (has_value(config, "pos")) emitter.position = vector_at(object_at(config, "pos"), "x", "y");
  (config.find("behaviors") != nullptr ? read_behaviors : read_editor_keys)(config, context, emitter);
  return emitter;
}

}  // namespace fxreel::pixi
