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

enum class FileFormat { json, plist, pex, xml };

enum class FileContent {
  scene,  // or any JSON that is nothing else
  particles,
  map,
  foreign,
};

struct ParsedFile {
  FileFormat format = FileFormat::json;
  Value root;

  FileContent content() const;
  /// "a sprite atlas".
  std::string description() const;
};

/// By its ending alone, so a map that is called .json is not among them.
bool is_importable(const std::filesystem::path& name);

/// Tells the format by the first bytes. Reports what is wrong, and then may return nothing.
std::optional<ParsedFile> parse_file(std::string_view bytes, const std::shared_ptr<const Source>& source,
                                     JsonParser parse_json, Diagnostics& diagnostics);

}  // namespace fxreel
