#include "scene/importing.hpp"

#include "base/text.hpp"
#include "json/json.hpp"
#include "scene/file_mentions.hpp"

namespace fxreel {

std::shared_ptr<const Source> source_of_file(const std::filesystem::path& file) {
  return std::make_shared<const Source>(Source{file.string(), file.parent_path()});
}

std::optional<OpenedScene> scene_of(ParsedFile file, const Value& own, InputFiles& files,
                                    Diagnostics& diagnostics) {
  const Importer* importer = importer_of(file);
  std::optional<Value> scene = import_scene(std::move(file), own, {files, parse_json, diagnostics});
  if (!scene) return std::nullopt;
  const bool is_from_engine = importer != nullptr && importer->frames_itself;
  if (is_from_engine) shorten_file_names(*scene, files);
  const bool wants_frame = is_from_engine && scene->find("canvas") == nullptr;
  return OpenedScene{std::move(*scene), wants_frame};
}

std::optional<OpenedScene> scene_in(std::string_view bytes, const std::filesystem::path& file,
                                    InputFiles& files, Diagnostics& diagnostics) {
  std::optional<ParsedFile> parsed = parse_importable(bytes, source_of_file(file), parse_json, diagnostics);
  return parsed ? scene_of(std::move(*parsed), {}, files, diagnostics) : std::nullopt;
}

std::optional<Value> with_emitter_file(const Value& layer, bool at_top, Reader& reader) {
  const Value* name = layer.find("file");
  if (name == nullptr || name->text() == nullptr || lower_case(trimmed(layer.text_at("type"))) != "emitter")
    return std::nullopt;
  const Reader::Step step(reader, "file");
  Diagnostics diagnostics;
  std::optional<Value> keys;
  reader.file(*name, [&](InputFiles& files, const std::filesystem::path& path) {
    if (const auto parsed =
            parse_importable(files.bytes(path)->bytes, source_of_file(path), parse_json, diagnostics))
      keys = import_emitter(*parsed, layer, {files, parse_json, diagnostics});
  });
  for (const Diagnostic& entry : diagnostics.sorted())
    entry.severity == Severity::error ? reader.error(entry.where, entry.message)
                                      : reader.warning(entry.where, entry.message);
  if (!keys) return std::nullopt;
  keys->compose();
  if (!at_top || layer.find("pin") != nullptr) keys->erase("position");
  overlay(*keys, layer);
  return keys;
}

}  // namespace fxreel
