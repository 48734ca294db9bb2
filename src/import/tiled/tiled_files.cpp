#include "import/tiled/tiled_files.hpp"

#include <fmt/format.h>

#include "base/missing_file.hpp"
#include "base/text.hpp"
#include "base/vector_image.hpp"
#include "import/formats/fields.hpp"
#include "media/image/image_reader.hpp"
#include "media/image/packed_bytes.hpp"
#include "param/reader.hpp"

namespace fxreel {

void TiledFiles::note(const Location& where, const std::string& message) {
  if (said_.insert(message).second) context_.warn(where, message);
}

void TiledFiles::note_if(const Value& owner, std::string_view key, const std::string& message) {
  if (const Value* value = owner.find(key)) note(value->where, message);
}

std::optional<Value> TiledFiles::document(const Value& name, std::string_view consequence) {
  const std::filesystem::path path = path_named_by(name);
  std::string problem;
  try {
    Diagnostics diagnostics;
    std::optional<ParsedFile> file =
        parse_file(context_.files.bytes(path)->bytes,
                   std::make_shared<const Source>(Source{path.string(), path.parent_path()}),
                   context_.parse_json, diagnostics);
    if (file) return std::move(file->root);
    const Diagnostic first = diagnostics.sorted().front();
    problem = fmt::format("{}: {}", to_string(first.where), first.message);
  } catch (const Failure& failure) {
    problem = fmt::format("{}: {}{}", path.string(), failure.what(), hint_for_missing(path));
  }
  note(name.where, fmt::format("cannot read {}; {}", problem, consequence));
  return std::nullopt;
}

std::optional<Vec2> TiledFiles::image_size(const Value& name, std::string_view consequence) {
  try {
    if (const std::optional<std::string> bytes = from_data_url(*name.text()))
      return decode_image(*bytes).size().as_vector();
    return whole_pixels(natural_size(*context_.files.texture(path_named_by(name)))).as_vector();
  } catch (const Failure& failure) {
    const bool embedded = name.text()->starts_with("data:");
    const std::filesystem::path path = path_named_by(name);
    note(name.where, fmt::format("cannot read {}: {}{}; {}", embedded ? "the embedded image" : path.string(),
                                 failure.what(), embedded ? "" : hint_for_missing(path), consequence));
    return std::nullopt;
  }
}

std::optional<Color> tiled_color_at(const Value& owner, std::string_view key) {
  std::string digits = replace_all(std::string(trimmed(owner.text_at(key))), "#", "");
  if (digits.empty()) return std::nullopt;
  if (digits.size() == 8) digits = digits.substr(2) + digits.substr(0, 2);
  const std::optional<Color> color = parse_color('#' + digits);
  if (!color)
    refuse_at(owner.find(key)->where, fmt::format(R"({}: expected a colour such as "#ff8000", found {})", key,
                                                  summary(*owner.find(key))));
  return color;
}

}  // namespace fxreel
