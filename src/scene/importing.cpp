#include "scene/importing.hpp"

#include "base/files.hpp"
#include "base/text.hpp"
#include "json/json.hpp"

namespace fxreel {

std::shared_ptr<const Source> source_of_file(const std::filesystem::path& file) {
  return std::make_shared<const Source>(Source{file.string(), file.parent_path()});
}

Recognition recognise_file(const std::filesystem::path& file) {
  if (!is_importable(file) && lower_case(file.extension().string()) != ".json") return {};
  const FileKind by_ending = is_importable(file) ? FileKind::importable : FileKind::scene;
  try {
    Diagnostics ignored;
    const std::optional<ParsedFile> parsed = parse_importable(read_file(file, limits::scene_file_bytes),
                                                              source_of_file(file), parse_json, ignored);
    if (!parsed || is_scene(*parsed)) return {by_ending, ""};
    const Importer* importer = importer_of(*parsed);
    if (importer == nullptr) return {FileKind::foreign, subject_of(*parsed)};
    std::string neighbour =
        importer->kind_of_neighbour != nullptr ? importer->kind_of_neighbour(*parsed) : "";
    return {neighbour.empty() ? FileKind::importable : FileKind::foreign, std::move(neighbour)};
  } catch (const Failure&) {
    return {by_ending, ""};
  }
}

std::optional<Value> scene_in(std::string_view bytes, const std::filesystem::path& file, InputFiles& files,
                              Diagnostics& diagnostics) {
  std::optional<ParsedFile> parsed = parse_importable(bytes, source_of_file(file), parse_json, diagnostics);
  return parsed ? import_scene(std::move(*parsed), {}, {files, parse_json, diagnostics}) : std::nullopt;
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
