#include "import/formats/fields.hpp"
#include "import/pixi/emitter_hose.hpp"
#include "json/json.hpp"

namespace fxreel {
namespace pixi {
namespace {

bool is_emitter(const ParsedFile& file) {
  const auto has = [&file](std::string_view key) { return file.root.find(key) != nullptr; };
  const bool is_ours = has("layers") || has("shots") || has("preset") || file.root.text_at("type") == "hose";
  return file.format == FileFormat::json && !is_ours && has("lifetime") &&
         (has("frequency") || has("behaviors") || has("spawnType"));
}

/// Calls `note` with a path such as "alpha.start" for each value that is no object.
template <class Note>
void visit_properties(const Value& value, const std::string& path, const Note& note) {
  if (value.object() == nullptr) return note(path, to_json_line(value));
  for (const Member& member : *value.object()) visit_properties(member.value, path + "." + member.key, note);
}

void note_properties(const Value& config, const std::string& owner, InputFiles& files) {
  const auto note = [&](const std::string& property, const std::string& text) {
    files.note_property(config.where.source->name, owner, property, text);
  };
  for (const Member& member : *config.object()) {
    if (member.key != "behaviors") visit_properties(member.value, member.key, note);
  }
  for (const Value& behavior : list_at(config, "behaviors")) {
    const Value* settings = behavior.find("config");
    const bool has_settings =
        settings != nullptr && settings->object() != nullptr && !settings->object()->empty();
    visit_properties(has_settings ? *settings : Value(true), "behaviors." + behavior.text_at("type"), note);
  }
}

Value scene_of_emitter(const ParsedFile& file, const Value& /*own*/, const ImportContext& context) {
  const Location& where = file.root.where;
  const std::string name = hose_name_for(std::filesystem::path(where.source->name).stem().string());
  note_properties(file.root, name, context.files);
  return scene_of_hoses({hose_of(emitter_of(file.root, context), name, where, context)}, where);
}

}  // namespace
}  // namespace pixi

Importer pixi_importer() {
  return {.subject = "a pixi emitter",
          .endings = {},
          .makes_emitter = false,
          .recognises = pixi::is_emitter,
          .scene = pixi::scene_of_emitter,
          .frames_itself = true};
}

}  // namespace fxreel
