#include "studio/catalog.hpp"

#include "atlas/atlas_files.hpp"
#include "effects/effect_types.hpp"
#include "effects/transition_types.hpp"
#include "layers/layer_types.hpp"
#include "param/ease.hpp"
#include "scene/binding.hpp"
#include "scene/devices.hpp"
#include "scene/shot_keys.hpp"
#include "scene/target_table.hpp"

namespace fxreel {

namespace {

Value::List forms_of(const Shape& shape);

/// One way to write a value. Its `kind` is a `Shape`'s, or else "color" or "file".
Value form_of(const Shape& shape) {
  constexpr std::array kinds{"any",  "flag", "integer", "number", "text",     "choice",
                             "list", "map",  "record",  "either", "keyframes"};
  const bool is_file = shape.kind == Shape::Kind::text && shape.words.ends_with(" file");
  Value form = Value::Object{{"kind", shape.name == "color" ? "color"
                                      : is_file             ? "file"
                                                            : kinds.at(static_cast<std::size_t>(shape.kind))},
                             {"words", shape.words}};
  if (shape.name == "color" || shape.kind == Shape::Kind::keyframes) return form;
  if (shape.bounds.min > Bounds().min) form.set("min", shape.bounds.min);
  if (shape.bounds.max < Bounds().max) form.set("max", shape.bounds.max);
  if (!shape.choices.empty()) form.set("choices", Value::List(shape.choices.begin(), shape.choices.end()));
  if (shape.items.min > 0) form.set("least", shape.items.min);
  if (shape.items.max < ItemCount().max) form.set("most", shape.items.max);
  if (!shape.parts.empty()) form.set("items", forms_of(shape.parts.front()));
  if (!shape.parameters.empty()) form.set("parameters", declarations_of(shape.parameters));
  return form;
}

Value::List forms_of(const Shape& shape) {
  if (shape.name == "driven") return {};  // the page shows these as JSON
  if (shape.kind != Shape::Kind::either || shape.name == "color") return {form_of(shape)};
  Value::List forms;
  for (const Shape& part : shape.parts) {
    for (Value& form : forms_of(part)) {
      if (shape.words.starts_with("keyframes from")) form.set("overLife", true);
      forms.push_back(std::move(form));
    }
  }
  return forms;
}

template <class Type>
Value::Object types_of(std::span<const Type> types,
                       const std::function<std::vector<Parameter>(const Type&)>& parameters_of) {
  Value::Object all;
  for (const Type& type : types)
    all.emplace_back(
        std::string(type.name),
        Value::Object{{"sentence", type.sentence}, {"parameters", declarations_of(parameters_of(type))}});
  return all;
}

Value::Object sampled_eases() {
  constexpr int pieces = 48;
  Value::Object eases;
  for (const std::string& name : Ease::names()) {
    Value::List samples;
    for (int i = 0; i <= pieces; ++i)
      samples.emplace_back(std::round(Ease::named(name).value()(static_cast<double>(i) / pieces) * 1e4) /
                           1e4);
    eases.emplace_back(name, std::move(samples));
  }
  return eases;
}

}  // namespace

Value::List declarations_of(std::span<const Parameter> parameters) {
  Value::List all;
  for (const Parameter& parameter : parameters) {
    all.emplace_back(Value::Object{{"key", parameter.key},
                                   {"sentence", parameter.sentence},
                                   {"unit", name_of(parameter.rules.unit)},
                                   {"required", parameter.required},
                                   {"default", parameter.default_value},
                                   {"otherwise", parameter.default_words},
                                   {"forms", forms_of(parameter.shape)}});
  }
  return all;
}

Value studio_catalog() {
  const auto own_parameters = [](const auto& type) {
    const auto defaults = type.make();
    return table_of(*defaults).parameters();
  };
  Value::List screens;
  for (const Device& device : devices()) screens.emplace_back(device.names.front());
  const std::vector<std::string_view> engines = split(names_of(Engine()), ' ');
  Value::List targets;
  const TargetTable table;
  for (const TargetTable::Entry& entry : table.entries()) targets.emplace_back(entry.target.name);
  return Value::Object{{"scene", declarations_of(scene_parameters())},
                       {"everyLayer", declarations_of(common_layer_parameters())},
                       {"everyEffect", declarations_of(common_effect_parameters())},
                       {"layers", types_of<LayerType>(layer_types(), own_parameters)},
                       {"effects", types_of<EffectType>(effect_types(), own_parameters)},
                       {"transitions", types_of<TransitionType>(transition_types(), transition_parameters)},
                       {"eases", sampled_eases()},
                       {"devices", std::move(screens)},
                       {"targets", std::move(targets)},
                       {"engines", Value::List(engines.begin(), engines.end())}};
}

}  // namespace fxreel
