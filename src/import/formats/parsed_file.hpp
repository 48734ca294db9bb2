#pragma once

#include <optional>
#include <string>

#include "param/input_files.hpp"
#include "param/value.hpp"

namespace fxreel {

using JsonParser = std::optional<Value> (*)(std::string_view bytes,
                                            const std::shared_ptr<const Source>& source,
                                            Diagnostics& diagnostics);

/// All that an importer reaches beyond the bytes that it is given.
struct ImportContext {
  InputFiles& files;
  JsonParser parse_json;
  Diagnostics& diagnostics;

  void warn(const Location& where, std::string message) const {
    diagnostics.add({Severity::warning, where, "", std::move(message)});
  }
};

/// The root of `text` is the file's bytes, for its importer to read.
enum class FileFormat { json, plist, pex, xml, text };

struct ParsedFile {
  FileFormat format = FileFormat::json;
  Value root;
};

/// Reads the files of one tool. `importer.cpp` lists them.
struct Importer {
  std::string_view subject;               // "a particle system"
  std::vector<std::string_view> endings;  // besides .json
  bool makes_emitter;                     // as its one layer, so that an `emitter` may name such a file
  bool (*recognises)(const ParsedFile& file);
  /// See `import_scene`. Throws `InvalidInput`.
  Value (*scene)(const ParsedFile& file, const Value& own, const ImportContext& context);
  /// Only for one whose endings hold `text`: what such a file is if a search should pass over it, or else
  /// empty.
  std::string (*kind_of_neighbour)(const ParsedFile& file) = nullptr;
  /// For an engine's effect, which comes with no canvas: the loader finds `canvas` and `camera.position`,
  /// unless the importer sets a `canvas`. Its scene may name files by absolute paths.
  bool frames_itself = false;
};

/// Tells the format by the first bytes. Reports what is wrong, and then may return nothing.
std::optional<ParsedFile> parse_file(std::string_view bytes, const std::shared_ptr<const Source>& source,
                                     JsonParser parse_json, Diagnostics& diagnostics);

}  // namespace fxreel
