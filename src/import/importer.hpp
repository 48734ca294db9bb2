#pragma once

#include "import/formats/parsed_file.hpp"

// From other tools' files to our documents. They report what they ignore or guess as warnings. After an
// error there is no result.

namespace fxreel {

/// By its ending alone, so a map that is called .json is not among them.
bool is_importable(const std::filesystem::path& name);
/// As `parse_file`, but for the endings whose importers read a text themselves.
std::optional<ParsedFile> parse_importable(std::string_view bytes,
                                           const std::shared_ptr<const Source>& source, JsonParser parse_json,
                                           Diagnostics& diagnostics);

/// Null if none takes it.
const Importer* importer_of(const ParsedFile& file);
/// One of our own, or any JSON that is nothing else.
bool is_scene(const ParsedFile& file);
/// "a sprite atlas".
std::string subject_of(const ParsedFile& file);

/// A scene that shows a particle system or a map. One of our own is passed through. `own` holds the keys of
/// an emitter that the user gives, which then need no guess.
std::optional<Value> import_scene(ParsedFile file, const Value& own, const ImportContext& context);

/// The keys of an `emitter` layer, with its `position` as on the canvas of `import_scene`.
std::optional<Value> import_emitter(const ParsedFile& file, const Value& own, const ImportContext& context);

}  // namespace fxreel
