#include "scene/import_seal.hpp"

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/limits.hpp"
#include "json/json.hpp"

namespace fxreel {
namespace {

constexpr std::string_view seal_key = "import_hash";

/// Where the hash stands in a text, or `npos`. The key is the scene's last.
std::size_t place_of_seal(const std::string& text) {
  const std::string opening = fmt::format(R"("{}": ")", seal_key);
  const std::size_t start = text.rfind(opening);
  return start == std::string::npos ? start : start + opening.size();
}

/// The hash is of the text with zeros in its place. Imported scenes store it, so no release may change that.
std::string resealed(std::string text) {
  const std::size_t place = place_of_seal(text);
  const std::string blank = to_string(Hash{});
  text.replace(place, blank.size(), blank);
  const std::string hash = to_string(Hasher().add(text).finish());
  return text.replace(place, blank.size(), hash);
}

std::string without_seal(const std::string& text) {
  Diagnostics ignored;
  Value scene = parse_json(text, nullptr, ignored).value_or(Value());
  scene.erase(seal_key);
  return to_json(scene);
}

}  // namespace

std::string sealed_text(Value scene) {
  scene.set(seal_key, to_string(Hash{}));
  return resealed(to_json(scene));
}

bool is_as_imported(const std::filesystem::path& file, const std::string& replacement) {
  std::string text;
  try {
    text = read_file(file, 2 * limits::scene_file_bytes);
  } catch (const Failure&) {
    return false;
  }
  std::erase(text, '\r');  // JSON has none but at the ends of its lines
  return text == (place_of_seal(text) != std::string::npos ? resealed(text) : without_seal(replacement));
}

}  // namespace fxreel
