#include "scene/binding.hpp"

#include <fmt/format.h>

#include "effects/effect_types.hpp"
#include "layers/layer_types.hpp"
#include "param/codecs.hpp"
#include "playback/playback.hpp"
#include "playback/sound_track.hpp"
#include "scene/captions.hpp"
#include "scene/controls.hpp"
#include "scene/document.hpp"
#include "scene/importing.hpp"
#include "scene/localization.hpp"
#include "scene/scene_corrections.hpp"
#include "scene/scene_times.hpp"
#include "scene/shot_keys.hpp"
#include "world/camera.hpp"

namespace fxreel {
namespace {

void describe_effects(Table& table, std::vector<Value>& effects, std::string_view sentence) {
  table.add("effects", effects, sentence).items({.max = limits::effects}).otherwise("none");
}

/// The keys of a scene file: the settings, and those that are about the file itself.
struct SceneFile {
  std::string schema;
  int version = 1;
  std::string description;
  std::string import_hash;
  std::vector<std::string> tags;
  SceneSettings settings;
  CueKeys cues;
  Controls controls;
  std::optional<Camera> camera;
  std::vector<ShotKeys> shots;
  std::vector<SoundTrack> sound;
  TestPlan test;
  ExportKeys exported;
  StringKeys strings;
  WrittenCaptions captions;
  std::map<std::string, std::map<std::string, Value>> variants;
  std::vector<Value> layers;
  std::vector<Value> effects;

  void describe(Table& table) {
    table.add("version", version, "The version of the scene format.").within(1, scene_format_version);
    settings.describe(table);
    cues.describe(table);
    describe_controls(table, controls);
    table
        .add("variants", variants,
             "Named sets of `KEY: value`, as for `--set`. One named after the orientation or the device "
             "applies by itself.")
        .otherwise("none");
    table.add("test", test, "What `fxreel test` compares, and how strictly.").otherwise("see below");
    table.add("export", exported, "How it becomes a sprite sheet.").otherwise("see below");
    strings.describe(table);
    table.add("captions", captions, "Subtitles: a file, or an object with these keys.").otherwise("none");
    table.add("camera", camera, "Pans, zooms, rolls and shakes the view of all that is not pinned.")
        .otherwise("none");
    table.add("sound", sound, "Tracks that are mixed with the sound of its footage, in output time.")
        .otherwise("none");
    describe_shots(table, shots);
    table.add("layers", layers, "Drawn first to last.").otherwise("none");
    describe_effects(table, effects,
                     "Applied in order to all the layers as one; the background stays behind.");
    table.add("description", description, "A sentence about it, for lists of presets.").otherwise("none");
    table.add("tags", tags, "Words to find it by.").otherwise("none");
    table
        .add("import_hash", import_hash,
             "Written by `fxreel import`, which tells by it whether the file has been edited since.")
        .otherwise("none");
    table.add("$schema", schema, "Tells an editor where the output of `fxreel schema` is kept.")
        .otherwise("none");
  }
};

/// The keys of a layer that give the tree its form.
struct TreeKeys {
  std::string type;
  std::string name;
  std::string preset;
  std::map<std::string, Value> set;
  Controls controls;
  CueKeys cues;
  std::vector<Value> children;
  std::vector<Value> effects;

  void describe(Table& table) {
    table.add("type", type, "What it is.").otherwise("its preset's");
    table
        .add("name", name,
             "Unique in the scene. Options and other layers refer to it, and it keys its randomness.")
        .otherwise("parent/type#n");
    table
        .add("preset", preset, "A built-in preset or a file to start from; the layer's own keys override it.")
        .otherwise("none");
    table
        .add("set", set,
             "Changes to its preset: `KEY: value`, where a key is a control, or starts at a name in the "
             "preset or at `*`.")
        .otherwise("none");
    describe_controls(table, controls);
    cues.describe(table);
    table.add("children", children, "Layers that ride on this one, drawn after it.").otherwise("none");
    describe_effects(table, effects, "Applied in order to it and its children as one.");
  }
};

/// The keys of an effect that tell which it is.
struct EffectLabel {
  std::string type;
  std::string name;
  bool visible = true;

  void describe(Table& table) {
    table.add("type", type, "What it does.").otherwise("**required**");
    table.add("name", name, "Unique among layers and effects, for options to refer to.").otherwise("none");
    table.add("visible", visible, "False leaves it out, as if it were not written.");
  }
};

Table common_table(EffectLabel& label, EffectKeys& common) {
  Table table = table_of(label);
  common.describe(table);
  return table;
}

Table common_table(TreeKeys& tree, CommonKeys& common) {
  Table table = table_of(tree);
  common.describe(table);
  return table;
}

class Binder {
 public:
  Binder(Scene& scene, Reader& reader) : scene_(scene), reader_(reader) {}

  std::vector<LayerId> bind_list(const Value& owner, std::string_view key, std::optional<LayerId> parent) {
    const Value* list = owner.find(key);
    std::vector<LayerId> ids;
    if (list == nullptr || list->list() == nullptr) return ids;
    const Reader::Step in_list(reader_, key);
    for (const Value& layer : *list->list()) {
      const Reader::Step at_layer(reader_, ids.size());
      const auto id = ids.emplace_back(static_cast<LayerId>(scene_.layers.size()));
      const std::optional<Value> with_file = with_emitter_file(layer, !parent, reader_);
      scene_.layers.push_back(bind_layer(with_file ? *with_file : layer));
      scene_.layers.back().parent = parent;
      scene_.layers.back().where = layer.where;
      scene_.layers.back().effects = bind_effects(layer);
      check_cover(layer);
      if (Findings findings(reader_, layer); reader_.error_count() == 0)
        check_footage_lasts(scene_, id, findings);
      std::vector<LayerId> children = bind_list(layer, "children", id);
      scene_.layers[index_of(id)].children = std::move(children);
    }
    return ids;
  }

  std::vector<SceneEffect> bind_effects(const Value& owner) {
    const Value* list = owner.find("effects");
    std::vector<SceneEffect> effects;
    if (list == nullptr || list->list() == nullptr) return effects;
    const Reader::Step in_list(reader_, "effects");
    for (std::size_t i = 0; i < list->list()->size(); ++i) {
      const Reader::Step at_effect(reader_, i);
      if (const Value& effect = (*list->list())[i]; !is_hidden_effect(effect))
        effects.push_back(bind_effect(effect));
    }
    return effects;
  }

  void check_track_names(const Value& document) {
    const Value* list = document.find("sound");
    if (list == nullptr || list->list() == nullptr) return;
    const Reader::Step in_list(reader_, "sound");
    for (std::size_t i = 0; i < list->list()->size(); ++i) {
      const Reader::Step at_track(reader_, i);
      Findings findings(reader_, (*list->list())[i]);
      check_name((*list->list())[i], findings);
    }
  }

 private:
  SceneEffect bind_effect(const Value& value) {
    SceneEffect effect;
    if (value.object() == nullptr) {
      reader_.mismatch(value, R"(an effect, which is an object with a "type")");
      return effect;
    }
    EffectLabel label;
    Table table = common_table(label, effect.keys);
    const EffectType* type = type_of(value, effect_types(), find_effect_type);
    if (type != nullptr) {
      const std::shared_ptr<Effect> behaviour = type->make();
      behaviour->describe(table);
      effect = {*type, {.after = type->after}, behaviour};
    }
    Findings findings(reader_, value);
    if (table.read(type != nullptr ? value : with_only(value, table.keys()), reader_)) {
      effect.keys.check(findings);
      if (effect.behaviour) effect.behaviour->check(findings);
    }
    check_name(value, findings);
    return effect;
  }

  SceneLayer bind_layer(const Value& value) {
    SceneLayer layer;
    if (value.object() == nullptr) {
      reader_.mismatch(value, R"(a layer, which is an object with a "type")");
      return layer;
    }
    Findings findings(reader_, value);
    TreeKeys tree;
    Table table = common_table(tree, layer.keys);
    const LayerType* type = type_of(value, layer_types(), find_layer_type);
    const std::shared_ptr<Layer> behaviour = type != nullptr ? type->make() : nullptr;
    if (behaviour) behaviour->describe(table);
    const bool valid = table.read(behaviour ? value : with_only(value, table.keys()), reader_);
    layer.name = tree.name;
    if (behaviour) check_name(value, findings);
    if (!valid || !behaviour) return layer;

    if (!tree.preset.empty() && value.find("time_offset") == nullptr)
      layer.keys.time_offset = layer.keys.start.value_or(0);
    layer.keys.check(findings);
    behaviour->check(findings);
    behaviour->prepare(value, reader_);
    layer.type = *type;
    layer.behaviour = behaviour;
    return layer;
  }

  /// Without a type there is no telling which other keys are wrong.
  static Value with_only(Value layer, const std::vector<std::string>& keys) {
    std::erase_if(*layer.object(),
                  [&](const Member& member) { return std::ranges::find(keys, member.key) == keys.end(); });
    return layer;
  }

  template <class Type>
  const Type* type_of(const Value& layer, std::span<const Type> types,
                      const Type* (*find)(std::string_view)) {
    std::vector<std::string> names;
    for (const Type& type : types) names.emplace_back(type.name);
    const Value* written = layer.find("type");
    if (written == nullptr) {
      // A preset that could not be read has been reported already.
      const bool explained = layer.find("preset") != nullptr && reader_.error_count() > 0;
      if (!explained) reader_.error(layer.where, "the key \"type\" is missing; choose " + listed(names));
      return nullptr;
    }
    if (written->text() == nullptr) return nullptr;  // the table reports it
    const Type* type = find(*written->text());
    if (type == nullptr) {
      Findings(reader_, layer)
          .error("type", fmt::format("unknown type {}{}", summary(*written),
                                     suggestion_or_choices(*written->text(), names)));
    }
    return type;
  }

  void check_name(const Value& layer, Findings& findings) {
    const Value* name = layer.find("name");
    if (name == nullptr || name->text() == nullptr) return;
    if (name->text()->empty() || *name->text() == "*")
      return findings.error("name", "a name cannot be empty or \"*\"");
    const auto [first, is_new] = names_.emplace(*name->text(), name->where);
    if (!is_new)
      findings.error("name", fmt::format("the name {} is already taken at {}", summary(*name),
                                         to_string(first->second)));
  }

  /// For the layer that was bound last.
  void check_cover(const Value& value) {
    const SceneLayer& layer = scene_.layers.back();
    if (!layer.behaviour || !layer.behaviour->traits().covers_earlier_siblings) return;
    if (layer.keys.blend != BlendMode::normal)
      Findings(reader_, value).error("blend", fmt::format("a {} has no blend mode", layer.type.name));
    // All from its parent up to itself lies inside that parent.
    const auto first =
        scene_.layers.begin() + static_cast<std::ptrdiff_t>(index_of(layer.parent.value_or(LayerId{0})));
    const auto draws = [](const SceneLayer& earlier) {
      return !earlier.behaviour || earlier.behaviour->traits().can_draw;
    };
    const bool over_background =
        !layer.parent && (!scene_.shots.empty() || scene_.settings.background != SceneSettings().background);
    if (!over_background && std::none_of(first, scene_.layers.end() - 1, draws)) {
      reader_.warning(value.where,
                      "nothing is drawn before it in its parent, so it covers nothing; move it after the "
                      "layers that it should cover");
    }
  }

  Scene& scene_;
  Reader& reader_;
  std::map<std::string, Location> names_;
};

}  // namespace

BoundScene bind_scene(const Value& document, Reader& reader, std::vector<SceneShot> shots) {
  SceneFile file;
  table_of(file).read(document, reader);
  Scene scene{.settings = file.settings};
  if (file.camera) scene.camera = std::make_shared<const Camera>(std::move(*file.camera));
  for (SoundTrack& track : file.sound)
    scene.sound.push_back(std::make_shared<const SoundTrack>(std::move(track)));
  scene.shots = std::move(shots);
  Binder binder(scene, reader);
  scene.roots = binder.bind_list(document, "layers", std::nullopt);
  scene.effects = binder.bind_effects(document);
  binder.check_track_names(document);
  note_corrections_across(scene, reader);
  return {std::move(scene), std::move(file.test), file.exported};
}

std::vector<std::string> scene_keys() {
  SceneFile file;
  return table_of(file).keys();
}

std::vector<std::string> layer_keys(std::string_view type) {
  TreeKeys tree;
  CommonKeys common;
  Table table = common_table(tree, common);
  const LayerType* known = find_layer_type(type);
  const std::unique_ptr<Layer> layer = known != nullptr ? known->make() : nullptr;
  if (layer) layer->describe(table);
  return table.keys();
}

std::vector<Parameter> scene_parameters() { return Codec<SceneFile>::shape({}).parameters; }

bool is_hidden_effect(const Value& effect) {
  const Value* written = effect.find("visible");
  bool visible = true;
  Diagnostics ignored;  // binding reports them
  Reader reader(ignored);
  if (written != nullptr) Codec<bool>::read(*written, visible, {}, reader);
  return !visible;
}

std::vector<Parameter> common_effect_parameters() {
  EffectLabel label;
  EffectKeys common;
  return common_table(label, common).parameters();
}

std::vector<Parameter> common_layer_parameters() {
  TreeKeys tree;
  CommonKeys common;
  return common_table(tree, common).parameters();
}

}  // namespace fxreel
