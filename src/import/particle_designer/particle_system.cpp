#include <fmt/format.h>

#include "base/names.hpp"
#include "import/formats/fields.hpp"
#include "import/particle_designer/system_texture.hpp"
#include "layers/emitter_blend.hpp"
#include "layers/emitter_motion.hpp"

namespace fxreel {
namespace {

constexpr double as_at_birth = -1;  // for an end size or radius

Range negated(Range range) { return {-range.max, -range.min}; }

Value written_range(Range range) {
  return range.is_fixed() ? Value(without_noise(range.min)) : written({range.min, range.max});
}

class SystemImporter {
 public:
  SystemImporter(const ParsedFile& file, const Value& own, const ImportContext& context)
      : keys_(file, context),
        own_(own),
        context_(context),
        where_(file.root.where),
        is_pex_(file.format == FileFormat::pex) {}

  Value scene() {
    const std::string name = std::filesystem::path(where_.source->name).stem().string();
    layer_ = Value::Object{{"type", "emitter"}, {"name", name.empty() || name == "*" ? "emitter" : name}};
    read_mode();
    read_y_axis();
    const Vec2 canvas = place();
    const Seconds duration = add_emission();
    add_motion();
    add_sizes_and_angles();
    add_color("color", "startColor");
    add_color("end_color", "finishColor");
    add_blend();
    add_texture();
    keys_.report_unread();
    keys_.note_properties();
    // At the game's own step, paths under acceleration are the game's.
    return located(Value::Object{{"version", 1},
                                 {"canvas", written(canvas)},
                                 {"duration", duration},
                                 {"step_rate", 60},
                                 {"layers", Value::List{layer_}}},
                   where_);
  }

 private:
  /// `origin` is the key in the file that an error in the value should point at.
  void set(std::string_view key, Value value, std::string_view origin) {
    layer_.set(key, located(std::move(value), keys_.place_of(origin)));
  }

  void set_unless_zero(std::string_view key, Range range, std::string_view origin) {
    if (range != Range{0}) set(key, written_range(range), origin);
  }

  void read_mode() {
    const std::string_view key = keys_.find("emitterType") == nullptr && keys_.find("particleType") != nullptr
                                     ? "particleType"
                                     : "emitterType";
    const double type = keys_.number(key);
    if (type != 0 && type != 1)
      refuse_at(keys_.place_of(key),
                fmt::format("{}: expected 0 for gravity or 1 for radius, found {}", key, type));
    mode_ = type == 0 ? EmitterMode::gravity : EmitterMode::radius;
  }

  void read_y_axis() {
    const bool stated = keys_.find("yCoordFlipped") != nullptr;
    const double flip = stated ? keys_.number("yCoordFlipped") : 1;
    const auto say = [&](std::string_view what) {
      context_.warn(keys_.place_of("yCoordFlipped"), std::string(what));
    };
    const std::optional<YAxis> given = from_name<YAxis>(own_.text_at("y_axis"));
    if (is_pex_) {
      y_axis_ = given.value_or(stated && flip >= 0 ? YAxis::up : YAxis::down);
      if (given) return;
      return say(y_axis_ == YAxis::up ? "a .pex does not say which way y runs; with yCoordFlipped it is "
                                        "taken as up. If it is upside down, set y_axis to down"
                                      : "a .pex does not say which way y runs; it is taken as down, as in "
                                        "Starling. If it is upside down, set y_axis to up");
    }
    // cocos2d-x multiplies both axes by it in gravity mode, and y alone in radius mode.
    reversed_ = flip < 0 && mode_ == EmitterMode::gravity && !given;
    y_axis_ = given.value_or(flip < 0 && mode_ == EmitterMode::radius ? YAxis::down : YAxis::up);
    if (flip == 1 || given) return;
    say(flip < 0 ? "yCoordFlipped reverses the motion, as in cocos2d-x; cocos2d-iphone would ignore it, as "
                   "setting y_axis does"
                 : fmt::format("yCoordFlipped: {} is taken as 1", flip));
  }

  /// Sets the position, and returns a canvas that holds it: Particle Designer's own stage, where that does.
  Vec2 place() {
    constexpr Vec2 stage{320, 480};
    constexpr double furthest = 2048;
    const Vec2 source{keys_.number("sourcePositionx"), keys_.number("sourcePositiony")};
    const bool usable =
        source != Vec2{} && std::min(source.x, source.y) >= 0 && std::max(source.x, source.y) <= furthest;
    if (!usable) {
      if (source != Vec2{} && own_.find("position") == nullptr)
        context_.warn(keys_.place_of("sourcePositionx"),
                      fmt::format("sourcePosition: ({}, {}) is off the screen, so the emitter is centred",
                                  source.x, source.y));
      set("position", written({320, 320}), "sourcePositionx");
      return {640, 640};
    }
    const bool on_stage = source.x <= stage.x && source.y <= stage.y;
    const Vec2 canvas = on_stage ? stage
                                 : Vec2{2 * std::ceil(std::max(source.x, stage.x / 2)),
                                        2 * std::ceil(std::max(source.y, stage.y / 2))};
    set("position", written({source.x, is_pex_ && y_axis_ == YAxis::down ? canvas.y - source.y : source.y}),
        "sourcePositionx");
    return canvas;
  }

  /// Returns how long a scene must be to show it.
  Seconds add_emission() {
    const double count = std::trunc(keys_.number("maxParticles"));
    if (count == 0 && own_.find("max_particles") == nullptr)
      context_.warn(keys_.place_of("maxParticles"), "maxParticles is 0, so nothing shows");
    set("max_particles", count, "maxParticles");
    set_unless_zero("rate", std::max(keys_.number("emissionRate"), 0.0), "emissionRate");
    const Seconds duration = keys_.number("duration");
    if (duration >= 0) set("duration", duration, "duration");
    if (keys_.find("duration") == nullptr && own_.find("duration") == nullptr)
      context_.warn(where_,
                    "there is no duration, so it emits for one frame, as in the game; -1 means for ever");
    const Range life = keys_.range("particleLifespan");
    if (life.max <= 0 && own_.find("life") == nullptr)
      context_.warn(keys_.place_of("particleLifespan"), "no particle has a life above 0, so nothing shows");
    set("life", written_range(life), "particleLifespan");
    if (duration < 0) return std::clamp(std::ceil(life.max) + 2, 5.0, 15.0);
    return std::clamp(std::ceil((duration + life.max + 0.05) * 10) / 10, 0.5, 60.0);
  }

  void add_motion() {
    const double sign = reversed_ ? -1 : 1;
    const auto signed_range = [&](Range range) { return reversed_ ? negated(range) : range; };
    // Files hold the keys of both modes. All are read, so that none is reported as ignored.
    const Range speed = keys_.range("speed");
    const Vec2 area = Vec2{std::abs(keys_.number("sourcePositionVariancex")),
                           std::abs(keys_.number("sourcePositionVariancey"))} *
                      2;
    const Vec2 gravity = Vec2{keys_.number("gravityx"), keys_.number("gravityy")} * sign;
    const Range radial = signed_range(keys_.range("radialAcceleration", "radialAccelVariance"));
    const Range tangential = signed_range(keys_.range("tangentialAcceleration", "tangentialAccelVariance"));
    const bool faces = keys_.number("rotationIsDir") != 0;
    const Range radius = keys_.range("maxRadius");
    const Range end_radius = keys_.range("minRadius");
    const Range orbit = keys_.range("rotatePerSecond");

    if (y_axis_ == YAxis::down) set("y_axis", name_of(y_axis_), "yCoordFlipped");
    set("direction", written_range(keys_.range("angle") + Range{reversed_ ? 180.0 : 0.0}), "angle");
    if (mode_ == EmitterMode::radius) {
      set("mode", name_of(mode_), "emitterType");
      set("radius", written_range(radius), "maxRadius");
      if (keys_.number("minRadius") != as_at_birth) set("end_radius", written_range(end_radius), "minRadius");
      return set_unless_zero("orbit", orbit, "rotatePerSecond");
    }
    set("speed", written_range(speed), "speed");
    if (area != Vec2{}) set("area", written(area), "sourcePositionVariancex");
    if (gravity != Vec2{}) set("gravity", written(gravity), "gravityy");
    set_unless_zero("radial_acceleration", radial, "radialAcceleration");
    set_unless_zero("tangential_acceleration", tangential, "tangentialAcceleration");
    if (faces) set("face_direction", true, "rotationIsDir");
  }

  void add_sizes_and_angles() {
    set("size", written_range(keys_.range("startParticleSize")), "startParticleSize");
    const Range end_size = keys_.range("finishParticleSize");
    if (is_pex_ || keys_.number("finishParticleSize") != as_at_birth)
      set("end_size", written_range(end_size), "finishParticleSize");
    // All engines turn sprites clockwise but that of Particle Designer's makers, which reads y-up .pex files.
    const auto turned = [this](Range range) {
      return is_pex_ && y_axis_ == YAxis::up ? range : negated(range);
    };
    const Range angle = turned(keys_.range("rotationStart"));
    const Range end_angle = turned(keys_.range("rotationEnd"));
    set_unless_zero("angle", angle, "rotationStart");
    if (angle != end_angle || !angle.is_fixed()) set("end_angle", written_range(end_angle), "rotationEnd");
  }

  void add_color(const std::string& key, const std::string& prefix) {
    Value::List mean;
    Value::List variance;
    for (const char* channel : {"Red", "Green", "Blue", "Alpha"}) {
      const double level = keys_.number(prefix + channel);
      const double held = std::clamp(level, 0.0, 1.0);
      if (held != level)
        context_.warn(keys_.place_of(prefix + channel),
                      fmt::format("{}{}: {} is taken as {}", prefix, channel, level, held));
      mean.emplace_back(held);
      variance.emplace_back(std::abs(keys_.number(prefix + "Variance" + channel)));
    }
    set(key, mean, prefix + "Red");
    if (variance != Value::List(4, Value(0))) set(key + "_variance", variance, prefix + "VarianceRed");
  }

  GameFactor factor_at(std::string_view key, GameFactor guess) {
    const double number = keys_.number(key);
    constexpr double first_listed = 768;
    const bool known = number == 0 || number == 1 ||
                       (number >= first_listed && number <= 776 && number == std::floor(number));
    if (known && keys_.find(key) != nullptr)
      return static_cast<GameFactor>(static_cast<int>(number < 2 ? number : number - first_listed + 2));
    context_.warn(
        keys_.place_of(key),
        fmt::format("{} is {}, so it is taken as {}", key,
                    known ? "missing" : fmt::format("{}, which is no blend factor", number), name_of(guess)));
    return guess;
  }

  void add_blend() {
    const bool additive = keys_.find("blendFuncSource") == nullptr && keys_.number("blendAdditive") != 0;
    const GameFactor source =
        factor_at("blendFuncSource", additive ? GameFactor::src_alpha : GameFactor::one);
    const GameFactor destination =
        factor_at("blendFuncDestination", additive ? GameFactor::one : GameFactor::one_minus_src_alpha);
    set("blend_source", name_of(source), "blendFuncSource");
    set("blend_destination", name_of(destination), "blendFuncDestination");
  }

  void add_texture() {
    if (own_.find("texture") != nullptr) {
      keys_.find("textureFileName");
      keys_.find("textureImageData");
    } else if (Value texture = texture_of(keys_, context_); !texture.is_null()) {
      layer_.set("texture", std::move(texture));
    }
    if (is_pex_ && y_axis_ == YAxis::down) set("texture_fit", "width", "textureFileName");  // as in Starling
  }

  SystemKeys keys_;
  const Value& own_;
  const ImportContext& context_;
  Location where_;
  bool is_pex_;
  EmitterMode mode_ = EmitterMode::gravity;
  YAxis y_axis_ = YAxis::up;
  bool reversed_ = false;
  Value layer_;
};

bool is_particle_system(const ParsedFile& file) {
  return file.format == FileFormat::pex || file.root.find("maxParticles") != nullptr ||
         file.root.find("particleLifespan") != nullptr;
}

Value particle_scene(const ParsedFile& file, const Value& own, const ImportContext& context) {
  return SystemImporter(file, own, context).scene();
}

}  // namespace

Importer particle_designer_importer() {
  return {"a particle system", {".plist", ".pex"}, true, is_particle_system, particle_scene};
}

}  // namespace fxreel
