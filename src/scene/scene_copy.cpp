#include "scene/scene_copy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/embedded.hpp"
#include "base/limits.hpp"
#include "base/request_field.hpp"
#include "json/json.hpp"
#include "json/json_text.hpp"
#include "param/data_address.hpp"
#include "scene/binding.hpp"
#include "scene/document.hpp"
#include "scene/expansion.hpp"
#include "scene/layer_directory.hpp"
#include "scene/self_framing.hpp"
#include "scene/shot_keys.hpp"
#include "scene/shot_overrides.hpp"
#include "scene/variants.hpp"

namespace fxreel {
namespace {

/// One place where a layer is named: a path such as "layers[0].children[1].nozzle.parent", and what it says.
using Mention = std::pair<std::string, std::string>;
/// Inside a preset a name is short, and stands for a longer one.
using Meanings = std::map<Mention, std::string>;

Meanings mentions_in(const Value& scene, Aliases aliases, Assets& assets) {
  Diagnostics ignored;
  Reader reader(ignored, &assets);
  LayerDirectory directory(scene, std::move(aliases));
  std::vector<std::pair<Mention, LayerId>> found;
  reader.find_layers_with([&](const Value& name, const LayerQuery& query, Reader& asking) {
    const std::optional<LayerId> id = directory.find(name, query, asking);
    if (id) found.emplace_back(Mention{asking.path(), *name.text()}, *id);
    return id;
  });
  const BoundScene bound = bind_scene(scene, reader);
  Meanings mentions;
  for (const auto& [mention, id] : found) mentions.emplace(mention, bound.scene.layer(id).name);
  return mentions;
}

void spell_out_mentions(Value& value, const std::string& path, const Meanings& mentions) {
  const auto meant_by = [&](const std::string& written, const std::string& at) {
    const auto mention = mentions.find({at, written});
    return mention != mentions.end() ? mention->second : written;
  };
  if (Value::List* items = value.list()) {
    for (std::size_t i = 0; i < items->size(); ++i)
      spell_out_mentions((*items)[i], fmt::format("{}[{}]", path, i), mentions);
  } else if (Value::Object* members = value.object()) {
    for (Member& member : *members) {
      const std::string inner = path.empty() ? member.key : path + '.' + member.key;
      spell_out_mentions(member.value, inner, mentions);
      member.key = meant_by(meant_by(member.key, inner), path);
    }
  } else if (value.text() != nullptr) {
    const Location where = value.where;
    value = meant_by(*value.text(), path);
    value.where = where;
  }
}

/// Takes from expanded layers what expanding them again would add or do twice.
void unexpand(Value* layers) {
  if (layers == nullptr || layers->list() == nullptr) return;
  for (Value& layer : *layers->list()) {
    if (layer.find("preset") != nullptr && layer.find("start") != nullptr &&
        layer.find("time_offset") == nullptr)
      layer.set("time_offset", *layer.find("start"));
    layer.erase("preset");
    // A name that expansion made up stands where its layer does.
    const Value* name = layer.find("name");
    if (name != nullptr && to_string(name->where) == to_string(layer.where) &&
        layer.text_at("name").find('#') != std::string::npos)
      layer.erase("name");
    unexpand(layer.find("children"));
  }
}

/// A change may reach into a preset, so presets are written out in full.
void write_in(const std::vector<Override>& changes, Value& scene, Assets& assets, Diagnostics& diagnostics) {
  const EditRouter router(scene, as_edits(changes), diagnostics);
  router.write_into_shots(scene, diagnostics);
  Aliases aliases = router.apply_and_expand(scene, assets, diagnostics);
  spell_out_mentions(scene, "", mentions_in(scene, std::move(aliases), assets));
  unexpand(scene.find("layers"));
  // A change won over the variants, so they must not undo it now.
  if (Value* variants = scene.find("variants")) {
    for (Member& variant : *variants->object()) {
      for (const Override& change : changes) variant.value.erase(change.key);
    }
  }
}

/// A copy names its shots' files, and cannot say which of their variants the command line chose.
void refuse_variants_of_shots(const Value& scene, const SceneRequest& request, Assets& assets) {
  const std::vector<std::string> names =
      variant_names_within(Value::Object{{"shots", shots_in(scene)}}, assets);
  for (const std::string& name : request.variants) {
    if (std::ranges::find(names, name) == names.end()) continue;
    throw Failure(Fault::usage,
                  fmt::format(R"({} {} cannot be saved in a copy; list it in its shot's "variants")",
                              field::variant, name));
  }
}

/// A text is taken for a file's name if the scene read that file.
void rebase_files(Value& value, const Assets& assets, const std::filesystem::path& folder) {
  if (Value::List* items = value.list()) {
    for (Value& item : *items) rebase_files(item, assets, folder);
  } else if (Value::Object* members = value.object()) {
    for (Member& member : *members) {
      if (member.key != "name" && member.key != "text") rebase_files(member.value, assets, folder);
    }
  } else if (value.text() != nullptr && !holds_data_address(value)) {
    const std::filesystem::path file = canonical_name(path_named_by(value));
    if (assets.files().contains(file)) value = file.lexically_relative(folder).string();
  }
}

/// With every variant too, so that the assets know each file that the scene names.
void load_whole(const SceneRequest& request, Assets& assets) {
  load_scene(request, assets);
  for (const std::string& variant : variant_names(request.name, assets)) {
    SceneRequest variation = request;
    variation.variants.insert(variation.variants.begin(), variant);
    load_scene(variation, assets);
  }
}

/// The text that a scene was read from, if that says just the same, since it has the comments and layout.
std::optional<std::string> own_text(Value scene, Assets& assets) {
  const Source& source = *scene.where.source;
  std::optional<std::string> text = as_utf8(source.is_built_in() ? std::string(embedded_file(source.name))
                                                                 : assets.bytes(source.name)->bytes);
  Diagnostics ignored;
  std::optional<Value> written = text ? parse_json(*text, nullptr, ignored) : std::nullopt;
  if (written) written->compose();
  scene.compose();  // its files are now named as they are spelt on the disk
  return written == scene ? text : std::nullopt;
}

}  // namespace

std::string copy_of_scene(const SceneRequest& request, const std::filesystem::path& folder) {
  Assets assets;
  load_whole(request, assets);
  Diagnostics diagnostics;
  std::optional<Document> document = open_document(request.name, "", assets, diagnostics);
  if (!document) throw InvalidInput(diagnostics);
  frame_if_wanted(*document, assets);
  Value& scene = document->root;
  refuse_variants_of_shots(scene, request, assets);
  if (const std::vector<Override> changes = overrides_for(scene, request.variants, request.overrides);
      !changes.empty())
    write_in(changes, scene, assets, diagnostics);
  diagnostics.throw_if_failed();
  rebase_files(scene, assets, canonical_name(folder / "file").parent_path());
  return own_text(scene, assets).value_or(to_json(scene));
}

std::string starter_scene() { return std::string(embedded_file("src/scene/starter.jsonc")); }

}  // namespace fxreel
