#include "scene/reference.hpp"

#include <fmt/format.h>

#include "base/embedded.hpp"
#include "base/names.hpp"
#include "effects/effect_types.hpp"
#include "effects/transition_types.hpp"
#include "json/json.hpp"
#include "layers/layer_types.hpp"
#include "param/drivers.hpp"
#include "particles/curved_range.hpp"
#include "scene/binding.hpp"
#include "scene/shot_keys.hpp"

namespace fxreel {
namespace {

using Kind = Shape::Kind;

/// The first part of a kind in a shape, not counting the keys of records.
const Shape* find_part(const Shape& shape, Kind kind) {
  if (shape.kind == kind) return &shape;
  for (const Shape& part : shape.parts) {
    if (const Shape* found = find_part(part, kind)) return found;
  }
  return nullptr;
}

std::string form_of(const Parameter& parameter) {
  std::string form = parameter.shape.words;
  if (parameter.rules.unit != Unit::none) form += ", in " + name_of(parameter.rules.unit);
  const Bounds bounds = parameter.rules.bounds;
  if (bounds != Bounds() && bounds.min != -bounds.max) {
    form += bounds.max == Bounds().max ? fmt::format(", from {}", bounds.min)
                                       : fmt::format(", {} to {}", bounds.min, bounds.max);
  }
  if (find_part(parameter.shape, Kind::keyframes) != nullptr) form += " ◆";
  return form;
}

std::string default_of(const Parameter& parameter) {
  if (parameter.required) return "**required**";
  if (parameter.default_value.is_null()) return parameter.default_words;
  return '`' + to_json_line(parameter.default_value) + '`';
}

const char* joint_after(Kind kind) {
  if (kind == Kind::map) return ".NAME.";
  return kind == Kind::list ? "[]." : ".";
}

std::string rows_of(const std::vector<Parameter>& parameters, const std::string& prefix) {
  std::string rows;
  for (const Parameter& parameter : parameters) {
    const std::string key = prefix + parameter.key;
    rows += fmt::format("| `{}` | {} | {} | {} |\n", key, form_of(parameter), default_of(parameter),
                        parameter.sentence);
    const Shape* record = find_part(parameter.shape, Kind::record);
    if (record != nullptr && record->name != curved_range_name) {
      rows += rows_of(record->parameters, key + joint_after(parameter.shape.kind));
    }
  }
  return rows;
}

std::string table_for(const std::vector<Parameter>& parameters) {
  if (parameters.empty()) return "";
  return "\n| Key | Form | Default | Meaning |\n|---|---|---|---|\n" + rows_of(parameters, "");
}

/// `scripts/update-docs` draws the pictures.
std::string example_of(std::string_view folder, std::string_view name) {
  return fmt::format("\n[![Three frames of the example](pictures/{0}/{1}.webp)](../scenes/{0}/{1}.json)\n",
                     folder, name);
}

}  // namespace

std::string scene_reference() {
  std::string page(embedded_file("src/scene/reference_head.md"));
  page += "\n## Scene\n" + table_for(scene_parameters());
  page += "\n## Keyframes\n" + table_for(Timeline::shape({}).parameters);
  page += "\nThe eases are " + listed(Ease::names(), "and") + ".\n";
  page += "\n## Wiggle\n" + table_for(wiggle_parameters());
  page += "\n## Sound-driven values\n" + table_for(sound_drive_parameters());
  CurvedRange curved_range;
  page +=
      "\n## Curved ranges\n\nA value of from + (to - from) * by, over a particle's life or a round of a "
      "`cycle`.\n" +
      table_for(table_of(curved_range).parameters());
  page += "\n## Every layer\n" + table_for(common_layer_parameters());
  for (const LayerType& type : layer_types()) {
    const std::unique_ptr<Layer> defaults = type.make();
    page += fmt::format("\n## Layer `{}`\n\n{}\n{}{}", type.name, type.sentence,
                        example_of("layers", type.name), table_for(table_of(*defaults).parameters()));
  }
  page += "\n## Every effect\n\n[Grids](grids.md) shows them all.\n" + table_for(common_effect_parameters());
  for (const EffectType& type : effect_types()) {
    const std::unique_ptr<Effect> defaults = type.make();
    page +=
        fmt::format("\n## Effect `{}`\n\n{} `after` defaults to `\"{}\"`.\n{}{}", type.name, type.sentence,
                    name_of(type.after), example_of(defaults->is_grid() ? "grids" : "finish", type.name),
                    table_for(table_of(*defaults).parameters()));
  }
  for (const TransitionType& type : transition_types())
    page += fmt::format("\n## Transition `{}`\n\n{}\n{}{}", type.name, type.sentence,
                        example_of("transitions", type.name), table_for(transition_parameters(type)));
  return page;
}

}  // namespace fxreel
