#include "scene/expansion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "param/reader.hpp"
#include "scene/controls.hpp"
#include "scene/document.hpp"
#include "scene/value_weight.hpp"

namespace fxreel {
namespace {

/// What a list of layers inherits from the way down to it.
struct Lineage {
  std::string path;
  std::string parent_name;
  std::string scope;                 // the layer that uses the preset that these come from
  std::vector<std::string> presets;  // that are being expanded, outermost first
  std::size_t depth = 0;
};

std::string within(const std::string& outer, const std::string& name) {
  return outer.empty() ? name : outer + '/' + name;
}

/// A preset's one layer, or a group of them all, with those of the preset's own keys that a layer can take.
Value as_one_layer(const Value& preset) {
  const Value* layers = preset.find("layers");
  const Value* effects = preset.find("effects");
  const bool single =
      effects == nullptr && layers != nullptr && layers->list() != nullptr && layers->list()->size() == 1;
  Value layer = single ? layers->list()->front() : Value::Object{{"type", "group"}};
  if (!single && layers != nullptr) layer.set("children", *layers);
  for (const std::string_view key : {"effects", "controls", "markers", "tempo", "hold_rate"}) {
    if (const Value* value = preset.find(key); value != nullptr && layer.object() != nullptr)
      layer.set(key, *value);
  }
  return layer;
}

/// Applies those of a layer's `set` that decide which layers there are, to the preset's as they were written.
void shape_by_set(Value& layer, Diagnostics& diagnostics) {
  const Value* set = layer.find("set");
  if (set == nullptr || set->object() == nullptr || layer.find("children") == nullptr) return;
  for (const Member& member : Value::Object(*set->object())) {
    const Override change{member.key, member.value, member.where};
    if (!change.shapes_the_tree()) continue;
    Value inside = Value::Object{};
    inside.set("layers", std::move(*layer.find("children")));
    change.apply_to(inside, diagnostics);
    layer.set("children", std::move(*inside.find("layers")));
    layer.find("set")->erase(member.key);
  }
}

class Expander {
 public:
  Expander(Assets& assets, Diagnostics& diagnostics) : assets_(assets), diagnostics_(diagnostics) {}

  void expand_list(Value* layers, const Lineage& lineage) {
    if (layers == nullptr || layers->list() == nullptr) return;
    std::map<std::string, int> unnamed_by_type;
    for (std::size_t i = 0; i < layers->list()->size(); ++i) {
      Value& layer = (*layers->list())[i];
      if (layer.object() == nullptr) continue;
      Lineage own = lineage;
      own.path = fmt::format("{}[{}]", lineage.path, i);
      check_limits(layer, own);
      const bool has_own_effects = layer.find("effects") != nullptr;
      std::vector<std::string> lost_names;
      apply_preset(layer, own.path, own.presets, lost_names);
      if (layer.find("name") == nullptr) {
        const std::string type = lower_case(trimmed(layer.text_at("type")));
        set_name(layer, within(lineage.parent_name, fmt::format("{}#{}", type, ++unnamed_by_type[type])));
      } else if (const std::string name = layer.text_at("name"); !name.empty()) {
        set_name(layer, within(lineage.scope, name));
      }
      scope_names(layer.find("effects"), has_own_effects ? lineage.scope : layer.text_at("name"));
      own.path += ".children";
      own.parent_name = layer.text_at("name");
      for (const std::string& name : lost_names) aliases_[within(own.parent_name, name)] = own.parent_name;
      if (own.presets.size() > lineage.presets.size()) own.scope = own.parent_name;
      ++own.depth;
      expand_list(layer.find("children"), own);
    }
  }

  const Aliases& aliases() const { return aliases_; }

 private:
  static void set_name(Value& layer, const std::string& name) {
    const Value* written = layer.find("name");
    Value value = name;
    value.where = written != nullptr ? written->where : layer.where;
    layer.set("name", std::move(value));
  }

  /// So that a preset with a named effect can be used twice.
  static void scope_names(Value* effects, const std::string& scope) {
    if (effects == nullptr || effects->list() == nullptr) return;
    for (Value& effect : *effects->list()) {
      if (const std::string name = effect.text_at("name"); !name.empty())
        set_name(effect, within(scope, name));
    }
  }

  /// These end loading at once, since presets that multiply at each level would never end.
  void check_limits(const Value& layer, const Lineage& lineage) {
    if (++layer_count_ > limits::layers) {
      diagnostics_.error(
          layer.where, "",
          fmt::format("the scene has more than {} layers, which is the limit", limits::layers));
    } else if (lineage.depth >= limits::layer_depth) {
      diagnostics_.error(
          layer.where, "",
          fmt::format("layers are nested more than {} deep, which is the limit", limits::layer_depth));
    } else {
      return;
    }
    diagnostics_.throw_if_failed();
  }

  void warn_of_lost_keys(const Value& preset, const Value& name, const std::string& path) {
    for (const std::string_view key : {"shots", "camera", "sound"}) {
      if (preset.find(key) == nullptr) continue;
      const std::string message =
          fmt::format(R"(a layer leaves out the "{}" of {}; a shot would keep it)", key, summary(name));
      diagnostics_.add(Diagnostic{Severity::warning, name.where, path, message});
    }
  }

  void count_copy(const Value& copy, const Value& preset_name) {
    copied_values_ += weight_of(copy);
    if (copied_values_ <= limits::copied_values) return;
    diagnostics_.error(preset_name.where, "",
                       fmt::format("this brings the presets to {} values, and the limit is {}",
                                   copied_values_, limits::copied_values));
    diagnostics_.throw_if_failed();
  }

  /// Leaves in `presets` the chain that leads to the layer's children, and in `lost_names` what those
  /// presets called it.
  void apply_preset(Value& layer, const std::string& path, std::vector<std::string>& presets,
                    std::vector<std::string>& lost_names) {
    const Value* name = layer.find("preset");
    if (name == nullptr || name->text() == nullptr) return;
    const std::optional<Document>& preset = open(*name, path + ".preset");
    if (!preset) return;
    if (preset->root.find("layers") == nullptr) {
      return diagnostics_.error(preset->root.where, "",
                                R"(a preset needs "layers", or the "type" of its one layer)");
    }
    const bool circular = std::ranges::find(presets, preset->identity) != presets.end();
    if (circular || presets.size() >= limits::preset_depth) {
      return diagnostics_.error(
          name->where, path + ".preset",
          circular ? fmt::format("the preset {} includes itself", summary(*name))
                   : fmt::format("presets are nested more than {} deep", limits::preset_depth));
    }
    warn_of_lost_keys(preset->root, *name, path + ".preset");
    std::vector<std::string> deeper = presets;
    deeper.push_back(preset->identity);
    Value base = as_one_layer(preset->root);
    count_copy(base, *name);
    if (base.object() == nullptr) return Reader(diagnostics_).mismatch(base, "a layer");
    if (base.find("name") != nullptr) lost_names.push_back(base.text_at("name"));
    base.erase("name");
    apply_preset(base, path, deeper, lost_names);
    if (layer.find("children") == nullptr) presets = deeper;
    for (const std::string& control : control_names(base)) {
      if (const Value* given = layer.find(control);
          given != nullptr && give_to_control(base, control, *given))
        layer.erase(control);
    }
    overlay(base, layer);
    layer = std::move(base);
    shape_by_set(layer, diagnostics_);
  }

  const std::optional<Document>& open(const Value& name, const std::string& path) {
    // With the file that it is written in, since a preset may name the one that it hides.
    const std::string key = to_string(Location{name.where.source}) + '\n' + path_named_by(name).string();
    if (!opened_.contains(key)) opened_[key] = open_document(name, path, assets_, diagnostics_);
    return opened_[key];
  }

  Assets& assets_;
  Diagnostics& diagnostics_;
  std::map<std::string, std::optional<Document>> opened_;
  Aliases aliases_;
  std::size_t layer_count_ = 0;
  std::size_t copied_values_ = 0;
};

}  // namespace

Aliases expand_layers(Value& scene, Assets& assets, Diagnostics& diagnostics) {
  Expander expander(assets, diagnostics);
  expander.expand_list(scene.find("layers"), {.path = "layers"});
  return expander.aliases();
}

}  // namespace fxreel
