#include <fmt/format.h>

#include "import/formats/fields.hpp"
#include "import/pixi/emitter.hpp"

namespace fxreel::pixi {
namespace {

Varied multiplied_at(const Value& config, std::string_view key) {
  return {numbers_at(config, key), range_between(number_at(config, "minMult", 1), 1)};
}

/// An entry is a name, or a name with the number of frames that it stays for.
Animation animation_of(const Value& written) {
  Animation animation;
  for (const Value& entry : list_at(written, "textures")) {
    const Value* name = entry.object() != nullptr ? entry.find("texture") : &entry;
    if (name == nullptr || name->text() == nullptr) continue;
    const auto count = static_cast<std::size_t>(std::max(number_at(entry, "count", 1), 1.0));
    if (animation.frames.size() + count > limits::particle_textures)
      refuse_at(entry.where,
                fmt::format("this makes more than {} frames, which is the limit", limits::particle_textures));
    animation.frames.insert(animation.frames.end(), count, *name);
  }
  const double fps = written.text_at("framerate") == "matchLife" ? -1 : number_at(written, "framerate");
  if (fps >= 0) animation.fps = fps > 0 ? std::min(fps, limits::fps) : 60;
  animation.loops = animation.fps && flag_at(written, "loop");
  return animation;
}

// Each of these says whether the type is one of its own.

bool read_art(const std::string& type, const Value& config, Emitter& emitter) {
  std::vector<Animation> art;
  if (type == "textureSingle") {
    if (!config.text_at("texture").empty()) art.push_back({{*config.find("texture")}});
  } else if (type == "textureRandom" || type == "textureOrdered") {
    for (const Value& name : animation_of(config).frames) art.push_back({{name}});
  } else if (type == "animatedSingle") {
    art.push_back(animation_of(object_at(config, "anim")));
  } else if (type == "animatedRandom") {
    for (const Value& written : list_at(config, "anims")) art.push_back(animation_of(written));
  } else {
    return false;
  }
  std::erase_if(art, [](const Animation& animation) { return animation.frames.empty(); });
  emitter.art = std::move(art);
  return true;
}

bool read_look(const std::string& type, const Value& config, Emitter& emitter) {
  if (type == "alpha") {
    emitter.alpha = numbers_at(config, "alpha");
  } else if (type == "alphaStatic") {
    emitter.alpha = steady(number_at(config, "alpha", 1));
  } else if (type == "color") {
    emitter.color = colors_at(config, "color");
  } else if (type == "colorStatic") {
    emitter.color = steady(color_at(config, "color"));
  } else if (type == "scale") {
    emitter.scale = multiplied_at(config, "scale");
  } else if (type == "scaleStatic") {
    emitter.scale = {.factor = range_at(config, "min", "max")};
  } else if (type == "blendMode") {
    if (has_value(config, "blendMode")) emitter.blend_mode = *config.find("blendMode");
  } else {
    return false;
  }
  return true;
}

bool read_movement(const std::string& type, const Value& config, Emitter& emitter) {
  if (type == "moveSpeed") {
    emitter.speed = multiplied_at(config, "speed");
  } else if (type == "moveSpeedStatic") {
    emitter.speed = {.factor = range_at(config, "min", "max")};
  } else if (type == "moveAcceleration") {
    emitter.speed = {.factor = range_at(config, "minStart", "maxStart")};
    emitter.acceleration = {vector_at(object_at(config, "accel"), "x", "y"), number_at(config, "maxSpeed"),
                            flag_at(config, "rotate")};
  } else if (type == "movePath") {
    emitter.speed = multiplied_at(config, "speed");
    emitter.path = config.text_at("path").empty() ? located("x", config.where) : *config.find("path");
  } else {
    return false;
  }
  return true;
}

bool read_rotation(const std::string& type, const Value& config, Emitter& emitter) {
  if (type == "rotation") {
    emitter.direction = emitter.direction + range_at(config, "minStart", "maxStart");
    emitter.spin = range_at(config, "minSpeed", "maxSpeed");
    emitter.spin_acceleration = number_at(config, "accel");
  } else if (type == "rotationStatic") {
    emitter.direction = emitter.direction + range_at(config, "min", "max");
  } else if (type == "noRotation") {
    emitter.fixed_angle = number_at(config, "rotation");
  } else {
    return false;
  }
  return true;
}

bool read_spawn(const std::string& type, const Value& config, Emitter& emitter) {
  const std::string shape = type == "spawnShape" ? config.text_at("type") : "";
  if (type == "spawnBurst") {
    emitter.spawn = {.shape = Spawn::Shape::burst,
                     .radius = number_at(config, "distance"),
                     .turns_particles = true,
                     .first_angle = number_at(config, "start"),
                     .spacing = number_at(config, "spacing")};
  } else if (shape == "rect") {
    emitter.spawn = Spawn::box_of(object_at(config, "data"));
  } else if (shape == "polygonalChain") {
    emitter.spawn = Spawn::chains_of(config, "data");
  } else if (shape == "torus" || shape == "circle") {
    const Value& torus = object_at(config, "data");
    emitter.spawn = {.shape = Spawn::Shape::torus,
                     .center = vector_at(torus, "x", "y"),
                     .radius = range_at(torus, "innerRadius", "radius"),
                     .turns_particles = flag_at(torus, "affectRotation")};
  } else {
    return type == "spawnPoint";
  }
  return true;
}

}  // namespace

void read_behaviors(const Value& config, const ImportContext& context, Emitter& emitter) {
  bool has_movement = false;
  for (const Value& behavior : list_at(config, "behaviors")) {
    const std::string type = behavior.text_at("type");
    const Value settings = has_value(behavior, "config") ? object_at(behavior, "config")
                                                         : located(Value::Object{}, behavior.where);
    if (type.starts_with("move") && has_movement) {
      context.warn(behavior.where,
                   fmt::format("only the first behaviour that moves particles is used, so {} is ignored",
                               summary(type)));
    } else if (read_movement(type, settings, emitter)) {
      has_movement = true;
    } else if (!read_art(type, settings, emitter) && !read_look(type, settings, emitter) &&
               !read_rotation(type, settings, emitter) && !read_spawn(type, settings, emitter)) {
      context.warn(
          behavior.where,
          type == "spawnShape"
              ? fmt::format("the shape {} is not one of pixi's own, so it is ignored",
                            summary(settings.text_at("type")))
              : fmt::format("the behaviour {} is not one of pixi's own, so it is ignored", summary(type)));
    }
  }
}

}  // namespace fxreel::pixi
