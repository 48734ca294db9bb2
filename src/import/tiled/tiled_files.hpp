#pragma once

#include <set>

#include "base/color.hpp"
#include "import/formats/parsed_file.hpp"

namespace fxreel {

/// What the parts of a map's import share: its other files, and what has been said about it.
class TiledFiles {
 public:
  explicit TiledFiles(const ImportContext& context) : context_(context) {}

  /// Warns, the first time only.
  void note(const Location& where, const std::string& message);
  void note_if(const Value& owner, std::string_view key, const std::string& message);
  void note(Correction correction) { context_.files.note(correction); }

  /// Throws a `Failure`.
  std::shared_ptr<const FileBytes> bytes(const std::filesystem::path& path) {
    return context_.files.bytes(path);
  }
  /// A tileset or a template. If it cannot be read, this warns with the consequence and gives nothing.
  std::optional<Value> document(const Value& name, std::string_view consequence);
  /// The same for the size of an image, which may be embedded.
  std::optional<Vec2> image_size(const Value& name, std::string_view consequence);

 private:
  const ImportContext& context_;
  std::set<std::string> said_;
};

/// Tiled writes "#AARRGGBB" or "#RRGGBB", at times without the "#". Throws `InvalidInput` for anything else.
std::optional<Color> tiled_color_at(const Value& owner, std::string_view key);

}  // namespace fxreel
