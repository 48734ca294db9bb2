#include "scene/schema.hpp"

#include <fmt/format.h>

#include "effects/effect_types.hpp"
#include "effects/transition_types.hpp"
#include "layers/layer_types.hpp"
#include "param/drivers.hpp"
#include "scene/binding.hpp"
#include "scene/shot_keys.hpp"

namespace fxreel {
namespace {

using Kind = Shape::Kind;
using List = Value::List;
using Object = Value::Object;

Value reference_to(std::string_view name) { return Object{{"$ref", fmt::format("#/$defs/{}", name)}}; }

class SchemaWriter {
 public:
  Value write() {
    Value layer = with_lists(record(common_layer_parameters(), false), "children");
    List type_names;
    List by_type;
    for (const LayerType& type : layer_types()) {
      type_names.emplace_back(type.name);
      by_type.push_back(rule_for(type));
    }
    layer.find("properties")->find("type")->set("enum", type_names);
    layer.set("anyOf", List{Object{{"required", List{"type"}}}, Object{{"required", List{"preset"}}}});
    layer.set("allOf", by_type);
    definitions_.set("layer", layer);
    define_effects();

    Value schema =
        Object{{"$schema", "https://json-schema.org/draft/2020-12/schema"}, {"title", "fxreel scene"}};
    overlay(schema, with_lists(record(scene_parameters(), true), "layers"));
    define_shots(*schema.find("properties")->find("shots")->find("items")->find("properties"));
    schema.set("$defs", definitions_);
    return schema;
  }

 private:
  static Value with_lists(Value schema, std::string_view layers_key) {
    schema.find("properties")->find(layers_key)->set("items", reference_to("layer"));
    schema.find("properties")->find("effects")->set("items", reference_to("effect"));
    return schema;
  }

  void define_effects() {
    const std::vector<Parameter> common = common_effect_parameters();
    List type_names;
    List by_type;
    for (const EffectType& type : effect_types()) {
      const std::unique_ptr<Effect> defaults = type.make();
      const Table table = table_of(*defaults);
      std::vector<std::string> keys = table.keys();
      for (const Parameter& parameter : common) keys.push_back(parameter.key);
      type_names.emplace_back(type.name);
      by_type.push_back(rule_for(type.name, "effect", own_keys(table, type.sentence, keys)));
    }
    Value effect = record(common, false);
    effect.find("properties")->find("type")->set("enum", type_names);
    effect.set("required", List{"type"});
    effect.set("allOf", by_type);
    definitions_.set("effect", effect);
  }

  void define_shots(Value& keys) {
    List type_names;
    List by_type;
    for (const TransitionType& type : transition_types()) {
      Value own = record(transition_parameters(type), true);
      own.set("description", type.sentence);
      type_names.emplace_back(type.name);
      by_type.push_back(rule_for(type.name, "transition", own));
    }
    const Value name = Object{{"enum", type_names}};
    definitions_.set("transition", Object{{"type", "object"},
                                          {"properties", Object{{"type", name}}},
                                          {"required", List{"type"}},
                                          {"allOf", by_type}});
    keys.find("transition")->set("anyOf", List{name, reference_to("transition")});
    keys.find("scene")->set("anyOf", List{Object{{"type", "string"}}, Object{{"$ref", "#"}}});
  }

  /// Describes one type's own keys, and allows none but `keys`.
  Value own_keys(const Table& table, std::string_view sentence, const std::vector<std::string>& keys) {
    Value own = record(table.parameters(), false);
    own.set("description", sentence);
    own.set("propertyNames", Object{{"enum", List(keys.begin(), keys.end())}});
    return own;
  }

  Value rule_for(const LayerType& type) {
    const std::unique_ptr<Layer> defaults = type.make();
    Value own = own_keys(table_of(*defaults), type.sentence, layer_keys(type.name));
    if (const Value* required = own.find("required")) {  // a preset may give them
      List alternatives{Object{{"required", *required}}, Object{{"required", List{"preset"}}}};
      own.erase("required");
      own.set("anyOf", std::move(alternatives));
    }
    return rule_for(type.name, "layer", own);
  }

  Value rule_for(std::string_view type, std::string_view kind, const Value& own) {
    const std::string name = fmt::format("{}_{}", type, kind);
    definitions_.set(name, own);
    const Value is_type =
        Object{{"properties", Object{{"type", Object{{"const", type}}}}}, {"required", List{"type"}}};
    return Object{{"if", is_type}, {"then", reference_to(name)}};
  }

  Value record(const std::vector<Parameter>& parameters, bool closed) {
    Object properties;
    List required;
    for (const Parameter& parameter : parameters) {
      Value property = Object{{"description", parameter.sentence}};
      overlay(property, schema_of(parameter.shape));
      if (!parameter.default_value.is_null()) property.set("default", parameter.default_value);
      properties.emplace_back(parameter.key, std::move(property));
      if (parameter.required) required.emplace_back(parameter.key);
    }
    Value schema = Object{{"type", "object"}, {"properties", properties}};
    if (!required.empty()) schema.set("required", required);
    if (closed) schema.set("additionalProperties", false);
    return schema;
  }

  Value schema_of(const Shape& shape) {
    if (shape.name.empty()) return spelled_out(shape);
    if (definitions_.find(shape.name) == nullptr) definitions_.set(shape.name, spelled_out(shape));
    return reference_to(shape.name);
  }

  Value keyframes(const Shape& shape) {
    if (definitions_.find("keyframes") == nullptr)
      definitions_.set("keyframes", record(shape.parameters, true));
    const Value key = Object{{"properties", Object{{"value", schema_of(shape.parts.front())}}}};
    Value schema = reference_to("keyframes");
    schema.set("properties", Object{{"keys", Object{{"items", key}}}});
    if (definitions_.find("driven") == nullptr) {
      definitions_.set("driven", Object{});  // a wiggle's own amount leads back here
      const List forms{record(wiggle_parameters(), true), record(sound_drive_parameters(), true)};
      definitions_.set("driven", Object{{"anyOf", forms}});
    }
    return Object{{"anyOf", List{schema, reference_to("driven")}}};
  }

  Value list(const Shape& shape) {
    Value schema = Object{{"type", "array"}, {"items", schema_of(shape.parts.front())}};
    if (shape.items.min != ItemCount().min) schema.set("minItems", shape.items.min);
    if (shape.items.max != ItemCount().max) schema.set("maxItems", shape.items.max);
    return schema;
  }

  Value spelled_out(const Shape& shape) {
    switch (shape.kind) {
      case Kind::anything: return Object{};
      case Kind::flag: return Object{{"type", "boolean"}};
      case Kind::text: return Object{{"type", "string"}};
      case Kind::integer:
      case Kind::number:
        return Object{{"type", shape.kind == Kind::integer ? "integer" : "number"},
                      {"minimum", shape.bounds.min},
                      {"maximum", shape.bounds.max}};
      case Kind::choice: return Object{{"enum", List(shape.choices.begin(), shape.choices.end())}};
      case Kind::list: return list(shape);
      case Kind::map:
        return Object{{"type", "object"}, {"additionalProperties", schema_of(shape.parts.front())}};
      case Kind::record: return record(shape.parameters, true);
      case Kind::keyframes: return keyframes(shape);
      case Kind::either: break;
    }
    List alternatives;
    for (const Shape& part : shape.parts) {
      Value schema = schema_of(part);
      Value* nested = schema.find("anyOf");
      std::ranges::move(nested != nullptr ? std::move(*nested->list()) : List{schema},
                        std::back_inserter(alternatives));
    }
    return Object{{"anyOf", alternatives}};
  }

  Value definitions_ = Object{};
};

}  // namespace

Value scene_schema() { return SchemaWriter().write(); }

}  // namespace fxreel
