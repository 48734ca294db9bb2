#include "scene/schema.hpp"

#include <fmt/core.h>

#include "layers/layer_types.hpp"
#include "scene/binding.hpp"

namespace fxreel {
namespace {

using Kind = Shape::Kind;
using List = Value::List;
using Object = Value::Object;

Value reference_to(std::string_view name) { return Object{{"$ref", fmt::format("#/$defs/{}", name)}}; }

class SchemaWriter {
 public:
  Value write() {
    Value layer = with_layer_list(record(common_layer_parameters(), false), "children");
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

    Value schema =
        Object{{"$schema", "https://json-schema.org/draft/2020-12/schema"}, {"title", "fxreel scene"}};
    overlay(schema, with_layer_list(record(scene_parameters(), true), "layers"));
    schema.set("$defs", definitions_);
    return schema;
  }

 private:
  static Value with_layer_list(Value schema, std::string_view key) {
    schema.find("properties")->find(key)->set("items", reference_to("layer"));
    return schema;
  }

  Value rule_for(const LayerType& type) {
    const std::unique_ptr<Layer> defaults = type.make();
    Value own = record(table_of(*defaults).parameters(), false);
    own.set("description", type.sentence);
    const std::vector<std::string> keys = layer_keys(type.name);
    own.set("propertyNames", Object{{"enum", List(keys.begin(), keys.end())}});
    if (const Value* required = own.find("required")) {  // a preset may give them
      List alternatives{Object{{"required", *required}}, Object{{"required", List{"preset"}}}};
      own.erase("required");
      own.set("anyOf", std::move(alternatives));
    }
    definitions_.set(fmt::format("{}_layer", type.name), own);
    const Value is_type =
        Object{{"properties", Object{{"type", Object{{"const", type.name}}}}}, {"required", List{"type"}}};
    return Object{{"if", is_type}, {"then", reference_to(fmt::format("{}_layer", type.name))}};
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
    return schema;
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
    for (const Shape& part : shape.parts) alternatives.push_back(schema_of(part));
    return Object{{"anyOf", alternatives}};
  }

  Value definitions_ = Object{};
};

}  // namespace

Value scene_schema() { return SchemaWriter().write(); }

}  // namespace fxreel
