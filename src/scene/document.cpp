#include "scene/document.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/embedded.hpp"
#include "base/missing_file.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"
#include "json/json.hpp"
#include "param/reader.hpp"
#include "scene/importing.hpp"
#include "scene/preset_folders.hpp"

namespace fxreel {
namespace {

constexpr std::string_view preset_folder = "presets/";
constexpr Correction composed_names{"composed-names"};

std::string built_in_path(const std::string& name) { return fmt::format("{}{}.json", preset_folder, name); }

Value scene_around(Value layer) {
  Value scene = Value::Object{};
  scene.where = layer.where;
  for (const std::string_view key :
       {"$schema", "version", "description", "tags", "test", "export", "controls"}) {
    if (const Value* value = layer.find(key)) scene.set(key, *value);
    layer.erase(key);
  }
  scene.set("layers", Value::List{std::move(layer)});
  return scene;
}

std::optional<Document> document_from(Value root, std::string identity, Diagnostics& diagnostics) {
  if (root.object() == nullptr) {
    Reader(diagnostics).mismatch(root, R"(a scene, which is an object with "layers")");
    return std::nullopt;
  }
  // Nothing else is checked then: it would only bury this under the keys that we do not know yet.
  if (const Value* version = root.find("version");
      version != nullptr && as_number(*version) > scene_format_version) {
    diagnostics.error(
        version->where, "version",
        fmt::format(
            "this file is version {}, but this fxreel reads up to version {}; it needs a newer fxreel",
            *as_number(*version), scene_format_version));
    return std::nullopt;
  }
  const bool is_layer =
      root.find("layers") == nullptr && (root.find("type") != nullptr || root.find("preset") != nullptr);
  return Document{is_layer ? scene_around(std::move(root)) : std::move(root), std::move(identity)};
}

}  // namespace

std::vector<std::string> Document::tags() const {
  std::vector<std::string> words;
  const Value* written = root.find("tags");
  if (written == nullptr || written->list() == nullptr) return words;
  for (const Value& tag : *written->list()) {
    if (tag.text() != nullptr) words.push_back(*tag.text());
  }
  return words;
}

void note_respelt_names(std::string_view key, const Value& value, InputFiles& files) {
  if (value.first_spelling() != nullptr && key.ends_with("name")) files.note(composed_names);
  if (const Value::List* items = value.list()) {
    for (const Value& item : *items) note_respelt_names(key, item, files);
  } else if (const Value::Object* members = value.object()) {
    for (const Member& member : *members) note_respelt_names(member.key, member.value, files);
  }
}

std::vector<std::string> built_in_preset_names() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path.starts_with(preset_folder) && file.path.ends_with(".json"))
      names.push_back(std::filesystem::path(file.path).stem().string());
  }
  return names;
}

Document built_in_preset(const std::string& name) {
  Diagnostics diagnostics;
  return document_from(embedded_json(built_in_path(name)), "built-in " + name, diagnostics).value();
}

std::optional<Document> open_document(const Value& name, const std::string& path_of_name, Assets& assets,
                                      Diagnostics& diagnostics) {
  std::filesystem::path path = path_named_by(name);
  std::error_code ignored;
  // A preset comes before a file that has its name only in another case.
  const bool is_exact = composed(path.string()).ends_with(composed(*name.text()));
  if (!is_exact || !std::filesystem::is_regular_file(path, ignored)) {
    const std::vector<std::string> built_in = built_in_preset_names();
    const std::string word = lower_case(*name.text());
    const std::optional<std::filesystem::path> own = user_preset_file(name);
    if (!own && std::ranges::find(built_in, word) != built_in.end()) {
      assets.note_built_in(built_in_path(word));
      return built_in_preset(word);
    }
    path = own.value_or(path);
  }
  std::string bytes;
  try {
    bytes = assets.document(path);
  } catch (const Failure& failure) {
    const std::string hint = hint_for_missing(path);
    const bool could_be_preset =
        !path.has_extension() && hint.empty() && !std::filesystem::exists(path, ignored);
    diagnostics.error(name.where, path_of_name,
                      could_be_preset
                          ? fmt::format("there is no file or built-in preset called {}{}", summary(name),
                                        suggestion(*name.text(), preset_names()))
                          : fmt::format("cannot read {}: {}{}", path.string(), failure.what(), hint));
    return std::nullopt;
  }
  std::optional<OpenedScene> scene = scene_in(bytes, path, assets, diagnostics);
  if (!scene) return std::nullopt;
  scene->root.compose();
  note_respelt_names("", scene->root, assets);
  std::optional<Document> document =
      document_from(std::move(scene->root), canonical_name(path).string(), diagnostics);
  if (document) document->wants_frame = scene->wants_frame;
  return document;
}

}  // namespace fxreel
