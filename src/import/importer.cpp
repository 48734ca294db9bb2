#include "import/importer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "import/formats/fields.hpp"

namespace fxreel {

// Each is defined in its tool's folder.
Importer godot_importer();
Importer libgdx_importer();
Importer particle_designer_importer();
Importer pixi_importer();
Importer shader_importer();
Importer tiled_importer();

namespace {

/// The first that recognises a file takes it.
std::span<const Importer> importers() {
  static const std::vector<Importer> all{libgdx_importer(), pixi_importer(),  particle_designer_importer(),
                                         tiled_importer(),  godot_importer(), shader_importer()};
  return all;
}

/// Empty if it is none of the files that commonly lie beside effects and maps.
std::string kind_of_neighbour(const Value& root) {
  const std::string type = root.text_at("type");
  const Value* frames = root.find("frames");
  if (type == "TextureAtlas" ||
      (frames != nullptr && (frames->object() != nullptr || frames->list() != nullptr)))
    return "a sprite atlas";
  if (type == "tileset" || root.find("tilewidth") != nullptr) return "a Tiled tileset";
  if (type == "template" && root.find("object") != nullptr) return "a Tiled object template";
  if (root.find("emitters") != nullptr && root.find("images") != nullptr)
    return "the pixi editor's list of effects";
  if (root.find("animations") != nullptr) return "a list of sprite animations";
  return "";
}

}  // namespace

bool is_importable(const std::filesystem::path& name) {
  const std::string ending = lower_case(name.extension().string());
  return std::ranges::any_of(
      importers(), [&](const Importer& each) { return std::ranges::count(each.endings, ending) > 0; });
}

std::optional<ParsedFile> parse_importable(std::string_view bytes,
                                           const std::shared_ptr<const Source>& source, JsonParser parse_json,
                                           Diagnostics& diagnostics) {
  const std::string ending = lower_case(std::filesystem::path(source->name).extension().string());
  const auto reads_as_text = [&](const Importer& each) {
    return each.kind_of_neighbour != nullptr && std::ranges::count(each.endings, ending) > 0;
  };
  if (std::ranges::none_of(importers(), reads_as_text))
    return parse_file(bytes, source, parse_json, diagnostics);
  return ParsedFile{FileFormat::text, located(bytes, {source})};
}

const Importer* importer_of(const ParsedFile& file) {
  const auto all = importers();
  const auto found = std::ranges::find_if(all, [&](const Importer& each) { return each.recognises(file); });
  return found == all.end() ? nullptr : &*found;
}

bool is_scene(const ParsedFile& file) {
  if (file.format != FileFormat::json || importer_of(file) != nullptr) return false;
  const auto has = [&](std::string_view key) { return file.root.find(key) != nullptr; };
  const bool is_tiled = file.root.text_at("type") == "tileset" || file.root.text_at("type") == "template";
  const bool could_be_ours = !is_tiled && (has("layers") || has("shots") || has("type") || has("preset"));
  return could_be_ours || kind_of_neighbour(file.root).empty();
}

std::string subject_of(const ParsedFile& file) {
  if (const Importer* importer = importer_of(file)) return std::string(importer->subject);
  if (is_scene(file)) return "an fxreel scene";
  if (std::string kind = kind_of_neighbour(file.root); !kind.empty()) return kind;
  return file.format == FileFormat::plist
             ? "a property list without the keys of an effect"
             : fmt::format("an XML file of the kind <{}>", file.root.text_at("type"));
}

std::optional<Value> import_scene(ParsedFile file, const Value& own, const ImportContext& context) try {
  if (is_scene(file)) return std::move(file.root);
  if (const Importer* importer = importer_of(file)) return importer->scene(file, own, context);
  refuse_at(file.root.where,
            fmt::format("this is {}, not a scene, an effect, a map or a shader", subject_of(file)));
} catch (const InvalidInput& invalid) {
  context.diagnostics.add(invalid.diagnostics());
  return std::nullopt;
}

std::optional<Value> import_emitter(const ParsedFile& file, const Value& own,
                                    const ImportContext& context) try {
  const Importer* importer = importer_of(file);
  if (importer == nullptr || !importer->makes_emitter)
    refuse_at(file.root.where, fmt::format("this is {}, not a Particle Designer system", subject_of(file)));
  Value layer = list_at(importer->scene(file, own, context), "layers").front();
  layer.erase("name");
  return layer;
} catch (const InvalidInput& invalid) {
  context.diagnostics.add(invalid.diagnostics());
  return std::nullopt;
}

}  // namespace fxreel
