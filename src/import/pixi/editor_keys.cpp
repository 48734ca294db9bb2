#include <fmt/format.h>

#include "import/formats/fields.hpp"
#include "import/pixi/emitter.hpp"

// The format of versions 2 to 4, which the editor writes. Where version 5's `upgradeConfig` changes an
// effect, this follows version 4.

namespace fxreel::pixi {
namespace {

Range optional_range_at(const Value& config, std::string_view key) {
  return has_value(config, key) ? range_at(object_at(config, key), "min", "max") : Range();
}

/// The multiplier stands beside the curve or inside it, and 0 is taken for none.
Varied varied_at(const Value& config, std::string_view key, std::string_view multiplier) {
  const double least = number_at(has_value(config, multiplier) ? config : object_at(config, key), multiplier);
  return {numbers_at(config, key), range_between(least == 0 ? 1 : least, 1)};
}

Spawn spawn_of(const Value& config, const ImportContext& context) {
  const std::string type = config.text_at("spawnType");
  if (type == "rect") return Spawn::box_of(object_at(config, "spawnRect"));
  if (type == "polygonalChain") return Spawn::chains_of(config, "spawnPolygon");
  if (type == "burst") {
    return {.shape = Spawn::Shape::burst,
            .turns_particles = true,
            .first_angle = number_at(config, "angleStart"),
            .spacing = number_at(config, "particleSpacing")};
  }
  if (type == "circle" || type == "ring") {
    const Value& circle = object_at(config, "spawnCircle");
    return {.shape = Spawn::Shape::torus,
            .center = vector_at(circle, "x", "y"),
            .radius = range_between(type == "ring" ? number_at(circle, "minR") : 0, number_at(circle, "r")),
            .turns_particles = type == "ring"};
  }
  if (!type.empty() && type != "point")
    context.warn(config.find("spawnType")->where,
                 fmt::format("spawnType: {} is unknown, so it is taken as a point", summary(type)));
  return {};
}

}  // namespace

void read_editor_keys(const Value& config, const ImportContext& context, Emitter& emitter) {
  emitter.wave_shares_life = true;
  emitter.spawn = spawn_of(config, context);
  if (has_value(config, "alpha")) emitter.alpha = numbers_at(config, "alpha");
  if (has_value(config, "color")) emitter.color = colors_at(config, "color");
  if (has_value(config, "scale")) emitter.scale = varied_at(config, "scale", "minimumScaleMultiplier");
  if (has_value(config, "speed")) emitter.speed = varied_at(config, "speed", "minimumSpeedMultiplier");
  if (has_value(config, "blendMode")) emitter.blend_mode = *config.find("blendMode");

  const Range start = optional_range_at(config, "startRotation");
  if (emitter.spawn.shape != Spawn::Shape::burst) emitter.direction = start;
  emitter.spin = optional_range_at(config, "rotationSpeed");
  emitter.spin_acceleration = number_at(config, "rotationAcceleration");
  if (flag_at(config, "noRotation") && start != Range()) emitter.fixed_angle = 0;
  const bool follows_velocity =
      !emitter.fixed_angle && emitter.spin == Range() && emitter.spin_acceleration == 0;

  const Vec2 push =
      has_value(config, "acceleration") ? vector_at(object_at(config, "acceleration"), "x", "y") : Vec2{};
  const Value* extra = config.find("extraData");
  if (push != Vec2{}) {
    emitter.acceleration = {push, number_at(config, "maxSpeed"), follows_velocity};
  } else if (extra != nullptr && !extra->text_at("path").empty()) {
    emitter.path = *extra->find("path");
  }
}

}  // namespace fxreel::pixi
