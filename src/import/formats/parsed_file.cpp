#include "import/formats/parsed_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "import/formats/fields.hpp"
#include "import/formats/plist.hpp"
#include "import/formats/tmx.hpp"

namespace fxreel {
namespace {

std::string ending_of(const std::filesystem::path& name) { return lower_case(name.extension().string()); }

bool has_xml_ending(const std::filesystem::path& name) {
  const std::string ending = ending_of(name);
  return ending == ".plist" || ending == ".pex" || ending == ".tmx";
}

ParsedFile from_xml(const XmlElement& root) {
  if (root.name == "plist" || root.name == "dict") return {FileFormat::plist, plist_from(root)};
  if (lower_case(root.name) == "particleemitterconfig") return {FileFormat::pex, pex_from(root)};
  return {FileFormat::xml, tiled_from(root)};
}

/// UTF-32, or UTF-16 without its byte order mark.
bool is_wide_text(std::string_view text) {
  std::string start(text.substr(0, 8));
  return std::erase(start, '\0') >= 4 && !start.empty() &&
         std::string_view("<{/ \r\n").find(start[0]) != std::string_view::npos;
}

/// For a text that is no XML. Empty if it is meant as JSON, whose reader then says what is wrong.
std::string why_unreadable(std::string_view text, const std::filesystem::path& name) {
  if (is_wide_text(text))
    return "this is UTF-32, or UTF-16 without a byte order mark; save the file as UTF-8";
  if (ending_of(name) == ".plist" && text.starts_with('{') && text.find('=') < text.find(':'))
    return "this is a property list in the old OpenStep form; on a Mac, plutil -convert xml1 makes it XML";
  if (text.starts_with('{') || ending_of(name) == ".json" || ending_of(name) == ".tmj") return "";
  if (text.empty()) return "this file is empty";
  if (has_xml_ending(name))
    return "this is neither XML nor a binary property list; it may be encrypted, or of another format";
  if (text.find('\0') != std::string_view::npos)
    return R"(this is no scene, effect, map or shader; an image or footage is the "file" of a layer in a scene)";
  const bool is_code = text.find("void main") != std::string_view::npos && ending_of(name) != ".jsonc";
  return (text.starts_with('/') || text.starts_with('[')) && !is_code
             ? ""
             : "this is no scene, effect, map or shader; their names end in .json, .tscn, .tres, .p, .plist, "
               ".pex, .tmx, .glsl, .frag, .fs or .gdshader";
}

/// Nothing for JSON.
std::optional<ParsedFile> parse_other_than_json(std::string_view bytes,
                                                const std::shared_ptr<const Source>& source) {
  if (bytes.size() > limits::scene_file_bytes)
    refuse_at({source}, fmt::format("this file has {} bytes, and the limit is {}", bytes.size(),
                                    limits::scene_file_bytes));
  if (bytes.starts_with("bplist")) return ParsedFile{FileFormat::plist, plist_from_binary(bytes, {source})};
  const std::optional<std::string> text = as_utf8(bytes);
  if (!text) return std::nullopt;  // which the JSON reader says
  const std::string_view start = trimmed(*text);
  if (start.starts_with('<')) return from_xml(parse_xml(*text, source));
  if (std::string reason = why_unreadable(start, source ? source->name : ""); !reason.empty())
    refuse_at({source}, std::move(reason));
  return std::nullopt;
}

}  // namespace

std::optional<ParsedFile> parse_file(std::string_view bytes, const std::shared_ptr<const Source>& source,
                                     JsonParser parse_json, Diagnostics& diagnostics) {
  try {
    if (std::optional<ParsedFile> file = parse_other_than_json(bytes, source)) return file;
  } catch (const InvalidInput& invalid) {
    diagnostics.add(invalid.diagnostics());
    return std::nullopt;
  }
  std::optional<Value> root = parse_json(bytes, source, diagnostics);
  return root ? std::optional(ParsedFile{FileFormat::json, std::move(*root)}) : std::nullopt;
}

}  // namespace fxreel
