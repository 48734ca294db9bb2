#include "support/random_scenes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/random.hpp"
#include "base/text.hpp"
#include "effects/effect_types.hpp"
#include "effects/transition_types.hpp"
#include "json/json.hpp"
#include "layers/layer_types.hpp"
#include "scene/binding.hpp"
#include "support/scenes.hpp"
#include "world/transition.hpp"

namespace fxreel::test {
namespace {

/// Narrows the keys that decide how long a scene takes.
Bounds affordable(const std::string& key, Bounds bounds) {
  static const std::map<std::string, Bounds> costly{
      {"count", {0, 12}},        {"rate", {0, 100}},      {"max_particles", {0, 100}},
      {"least", {0, 100}},       {"opening", {0, 100}},   {"pace", {0.1, 10}},
      {"zoom", {0.2, 1e6}},      {"every", {0.1, 1e6}},   {"grid", {1, 9}},
      {"warmup", {0, 0.5}},      {"start", {-1, 1e6}},    {"time_offset", {-1, 1e6}},
      {"t", {-1, 1e6}},          {"time_scale", {0, 2}},  {"tick_rate", {1, 30}},
      {"time_limit", {30, 1e6}}, {"step_rate", {1, 200}}, {"rate_over_distance", {0, 0.001}}};
  const auto found = costly.find(key);
  if (found == costly.end()) return bounds;
  return {std::max(bounds.min, found->second.min), std::min(bounds.max, found->second.max)};
}

Bounds usual_range(const Parameter& parameter) {
  if (parameter.key == "end") return {0.6, 2};
  if (parameter.key == "start" || parameter.key == "time_offset") return {-0.3, 0.4};
  if (parameter.key == "count" || parameter.key == "max_particles" || parameter.key == "grid")
    return {1, 100};
  switch (parameter.rules.unit) {
    case Unit::none: return {-0.5, 2};
    case Unit::seconds: return {0, 1.5};
    case Unit::degrees: return {-60, 200};
    default: return {-20, 70};
  }
}

class SceneDice {
 public:
  SceneDice(std::int64_t seed, Numbers numbers)
      : seed_(static_cast<std::size_t>(seed)), key_(RandomKey().child(seed)), numbers_(numbers) {}

  Value whole_scene() {
    Value own = scene_with_layers();
    if (seed_ % 3 != 0) return own;
    const TransitionType& type = transition_types()[seed_ / 3 % transition_types().size()];
    Value transition = Value::Object{{"type", type.name}};
    if (type.duration > 0) {
      fill(transition, table_of(*type.make()).parameters());
      choose_shader(transition);
      transition.set("duration", 0.4);
    }
    return Value::Object{
        {"canvas", *own.find("canvas")},
        {"duration", 1},
        {"shots", Value::List{Value::Object{{"scene", own}, {"duration", 0.8}},
                              Value::Object{{"scene", scene_with_layers()}, {"transition", transition}}}}};
  }

 private:
  double uniform() { return key_.uniform(draws_++); }
  bool chance(double share) { return uniform() < share; }
  std::size_t below(std::size_t count) {
    return static_cast<std::size_t>(uniform() * static_cast<double>(count));
  }
  template <class List>
  const auto& one_of(const List& list) {
    return list[below(list.size())];
  }

  Value scene_with_layers() {
    // Layers refer to each other, so the types that are referred to come more often.
    static const std::vector<std::string_view> favoured{"hose",  "hose",     "surface", "body",
                                                        "light", "darkness", "gradient"};
    types_ = {layer_types()[seed_ % layer_types().size()].name};
    while (types_.size() < 5) types_.push_back(chance(0.5) ? one_of(favoured) : one_of(layer_types()).name);
    std::ranges::replace(types_, std::string_view("video"), std::string_view("rect"));

    Value::List layers;
    for (std::size_t i = 0; i < types_.size(); ++i) {
      Value next = layer(i);
      if (!layers.empty() && chance(0.3)) {
        next.set("children", Value::List{layers.back()});
        layers.pop_back();
      }
      layers.push_back(std::move(next));
    }
    std::vector<Parameter> settings = scene_parameters();
    std::erase_if(settings, [](const Parameter& parameter) {
      return parameter.key == "test" || parameter.key == "shots" || parameter.key == "sound" ||
             parameter.key == "fps";
    });
    Value scene = Value::Object{};
    fill(scene, settings);
    scene.set("canvas", Value::List{72, 48});
    scene.set("duration", 1);
    scene.set("layers", std::move(layers));
    scene.set("effects", Value::List{effect(effect_types()[seed_ % effect_types().size()])});
    return scene;
  }

  Value layer(std::size_t index) {
    Value made = Value::Object{{"type", types_[index]},
                               {"name", fmt::format("layer{}", index)},
                               {"position", Value::List{72 * uniform(), 48 * uniform()}}};
    fill(made, table_of(*find_layer_type(types_[index])->make()).parameters());
    choose_shader(made);
    fill(made, common_layer_parameters(), 0.15);
    Value::List effects;
    // A layer's effect works on a part of the picture, and the scene's on all of it.
    if (index == 1) effects.push_back(effect(effect_types()[seed_ % effect_types().size()]));
    while (effects.size() < 3 && chance(0.2)) effects.push_back(effect(one_of(effect_types())));
    made.set("effects", std::move(effects));
    return made;
  }

  Value effect(const EffectType& type) {
    Value made = Value::Object{{"type", type.name}};
    fill(made, table_of(*type.make()).parameters());
    choose_shader(made);
    fill(made, common_effect_parameters(), 0.15);
    made.erase("visible");
    if (type.name == "palette" && made.find("colors") == nullptr) made.set("file", "art.png");
    return made;
  }

  /// Or now and then a material, which would else hide most particles' and strips' own looks.
  void choose_shader(Value& object) {
    const std::array files{project_path("scenes/art/plasma.glsl"), project_path("scenes/art/frost.gdshader"),
                           project_path("scenes/art/diamonds.glsl"), std::string("smear.fs")};
    if (object.text_at("type") == "shader") object.set("file", one_of(files));
    if ((object.text_at("type") == "hose" || object.text_at("type") == "ring") && chance(0.05))
      object.set("shader", one_of(files));
  }

  void fill(Value& object, const std::vector<Parameter>& parameters, double share = 0.4) {
    for (const Parameter& parameter : parameters) {
      if (parameter.key == "shader" || (!parameter.required && !chance(share))) continue;
      if (Value made = value(parameter.shape, parameter); !made.is_null())
        object.set(parameter.key, std::move(made));
    }
  }

  /// Null where the tables do not say enough.
  Value value(const Shape& shape, const Parameter& parameter) {
    if (shape.name == "color")
      return Value::List{uniform(), uniform(), uniform(), chance(0.5) ? 1 : uniform()};
    Value object = Value::Object{};
    switch (shape.kind) {
      case Shape::Kind::flag: return chance(0.5);
      case Shape::Kind::integer: return std::round(number(shape, parameter));
      case Shape::Kind::number: return number(shape, parameter);
      case Shape::Kind::text: return text(shape, parameter);
      case Shape::Kind::choice: return one_of(shape.choices);
      case Shape::Kind::list: return list(shape, parameter);
      case Shape::Kind::either:
        return value(chance(0.4) ? shape.parts.front() : one_of(shape.parts), parameter);
      case Shape::Kind::keyframes:
        return chance(0.2) ? wiggle(shape, parameter) : keyframes(shape, parameter);
      case Shape::Kind::record: fill(object, shape.parameters, 0.6); return object;
      case Shape::Kind::map:
      case Shape::Kind::anything: break;
    }
    return {};
  }

  double number(const Shape& shape, const Parameter& parameter) {
    const Bounds allowed = affordable(parameter.key, shape.bounds);
    const auto kept = [&allowed](double number) { return std::clamp(number, allowed.min, allowed.max); };
    if (numbers_ == Numbers::wild && chance(0.3))
      return kept(
          one_of(std::array{allowed.min, allowed.max, 0.0, 0.0, 1e-300, 1e-9, -1e-9, 1.0, 180.0, 1e4}));
    const Bounds usual = usual_range(parameter);
    return std::lerp(kept(usual.min), kept(usual.max), uniform());
  }

  Value text(const Shape& shape, const Parameter& parameter) {
    if (shape.words == "an image file") return "art.png";
    if (shape.words == "a .cube file") return project_path("scenes/art/moonlight.cube");
    if (shape.words == "a palette file") return "art.png";
    if (parameter.key == "d")
      return one_of(std::array{"M0 0L30 10 5 20z", "M-20 0C0 40 9-30 30 9a8 5 9 1 0 4 4", "M1 1"});
    if (shape.words == "a percentage") return fmt::format("{}%", below(100));
    if (parameter.key == "text") return one_of(std::array{"Hi", "fine día\nAV ", " ", "a b c d e f"});
    if (parameter.key == "rows") return one_of(std::array{"1 2 . 2h", "1d 1v 3 9"});
    if (!shape.words.starts_with("the name of a ")) return {};
    const std::size_t first = below(types_.size());
    for (std::size_t i = first; i < first + types_.size(); ++i) {
      if (shape.words.ends_with("layer") || shape.words.find(types_[i % types_.size()]) != std::string::npos)
        return fmt::format("layer{}", i % types_.size());
    }
    return {};
  }

  Value list(const Shape& shape, const Parameter& parameter) {
    Value::List items(std::clamp<std::size_t>(shape.items.min + below(3), 1, shape.items.max));
    for (Value& item : items) item = value(shape.parts.front(), parameter);
    if (std::ranges::any_of(items, &Value::is_null)) return {};
    if (shape.words == "[min, max]")
      std::ranges::sort(items, {}, [](const Value& item) { return *item.number(); });
    return items;
  }

  Value wiggle(const Shape& shape, const Parameter& parameter) {
    const Bounds usual = affordable(parameter.key, usual_range(parameter));
    return Value::Object{{"wiggle", uniform() * (usual.max - usual.min) / 4},
                         {"rate", 9 * uniform()},
                         {"value", value(shape.parts.front(), parameter)}};
  }

  Value keyframes(const Shape& shape, const Parameter& parameter) {
    const auto named = [](const Shape& record, std::string_view key) -> const Parameter& {
      return *std::ranges::find(record.parameters, key, &Parameter::key);
    };
    const Parameter& ease = named(named(shape, "keys").shape.parts.front(), "ease");
    Value::List keys(1 + below(3));
    Seconds time = 0;
    for (Value& key : keys) {
      key = Value::Object{
          {"t", time}, {"value", value(shape.parts.front(), parameter)}, {"ease", value(ease.shape, ease)}};
      time +=
          numbers_ == Numbers::wild && chance(0.3) ? one_of(std::array{0.0, 1e-300, 1e-9}) : 0.5 * uniform();
    }
    Value made = Value::Object{{"keys", std::move(keys)}};
    fill(made, {named(shape, "repeat"), named(shape, "curve")});
    return made;
  }

  std::size_t seed_;
  RandomKey key_;
  Numbers numbers_;
  int draws_ = 0;
  std::vector<std::string_view> types_;  // of layer0, layer1 and so on
};

/// Takes away what a path such as layers[1].size names, or else the last thing on the way to it.
bool erase_at(Value& owner, std::span<const std::string_view> steps) {
  if (steps.empty()) return false;
  if (Value::List* items = owner.list()) {
    const auto item = items->begin() + parse_integer(steps.front()).value_or(0);
    if (item >= items->end()) return false;
    if (!erase_at(*item, steps.subspan(1))) items->erase(item);
    return true;
  }
  Value* member = owner.find(steps.front());
  if (member == nullptr) return false;
  if (!erase_at(*member, steps.subspan(1))) owner.erase(steps.front());
  return true;
}

/// Last first, so that the indices of those to come stay right. False if there was nothing to take away.
bool erase_errors(Value& scene, const Diagnostics& diagnostics) {
  std::vector<Diagnostic> found = diagnostics.sorted();
  std::ranges::reverse(found);
  std::set<std::string> done;
  bool erased = false;
  for (const Diagnostic& entry : found) {
    const std::string dotted = replace_all(replace_all(entry.path, "[", "."), "]", "");
    if (entry.severity == Severity::error && done.insert(dotted).second)
      erased = erase_at(scene, split(dotted, '.')) || erased;
  }
  return erased;
}

}  // namespace

std::string write_random_scene(const Scratch& scratch, std::int64_t seed, Numbers numbers) {
  Image art({6, 4}, {200, 120, 40, 255});
  art.at(1, 1) = blue;
  art.at(4, 2) = {};
  scratch.write("art.png", art);
  scratch.write(
      "smear.fs",
      R"(/*{"INPUTS": [{"NAME": "inputImage", "TYPE": "image"}], "PASSES": [{"TARGET": "past", "PERSISTENT": true}]}*/
      void main() { gl_FragColor = mix(IMG_THIS_PIXEL(inputImage), IMG_PIXEL(past, gl_FragCoord.xy + 1.5), 0.7); })");
  Value scene = SceneDice(seed, numbers).whole_scene();
  // The tables do not know which keys contradict each other, but the errors do.
  for (;;) {
    std::string file = scratch.write("random.json", to_json(scene));
    try {
      load_file(file);
      return file;
    } catch (const InvalidInput& invalid) {
      if (!erase_errors(scene, invalid.diagnostics())) throw;
    }
  }
}

}  // namespace fxreel::test
