#include "preview/sheet_labels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/files.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "json/json.hpp"
#include "media/text/characters.hpp"
#include "report/markup.hpp"

namespace fxreel {
namespace {

/// What a reader takes for one character, with its marks.
std::vector<std::string> letters_in(const std::string& text) {
  const std::u32string characters = characters_of(text).value_or(U"");
  std::vector<std::string> letters;
  for (const std::u32string_view letter : letters_of(characters)) letters.push_back(utf8_of(letter));
  return letters;
}

/// From U+3000 on, most are as wide as two letters.
std::size_t letters_wide(const std::string& character) {
  return static_cast<unsigned char>(character.front()) >= 0xE3U ? 2 : 1;
}

LoadedScene load_as_file(const Value& scene, const std::filesystem::path& folder) {
  AtomicFile file(folder / "contact-sheet.json");  // never committed, so it leaves nothing
  file.write(to_json_line(scene));
  Assets assets;
  return load_scene({.name = file.temporary_path().string()}, assets);
}

/// Tries each by itself, in one scene.
std::vector<std::string> undrawable_among(const std::set<std::string>& characters,
                                          const std::filesystem::path& folder) {
  std::vector<std::string> all(characters.begin(), characters.end());
  Value::List layers;
  for (const std::string& character : all)
    layers.emplace_back(Value::Object{{"type", "text"}, {"text", character}});
  std::vector<std::string> undrawable;
  try {
    load_as_file(Value::Object{{"layers", layers}}, folder);
  } catch (const InvalidInput& invalid) {
    if (invalid.diagnostics().error_count() >= limits::errors) return all;
    const std::vector<Diagnostic> found = invalid.diagnostics().sorted();
    for (std::size_t i = 0; i < all.size(); ++i) {
      const std::string path = fmt::format("layers[{}]", i);
      const auto is_about_it = [&path](const Diagnostic& diagnostic) {
        return diagnostic.severity == Severity::error && diagnostic.path.starts_with(path);
      };
      if (std::ranges::any_of(found, is_about_it)) undrawable.push_back(all[i]);
    }
  }
  return undrawable;
}

}  // namespace

std::string label_text(const std::string& text, std::size_t most_letters) {
  std::vector<std::string> characters = letters_in(printable(text));
  std::size_t width = 0;
  for (const std::string& character : characters) width += letters_wide(character);
  std::size_t cut = characters.size() / 2;
  std::size_t resumed = cut;
  const bool too_long = width > most_letters;
  for (bool left = false; too_long && width >= most_letters; left = !left)
    width -= letters_wide(characters[(left && cut > 0) || resumed == characters.size() ? --cut : resumed++]);
  std::string label;
  for (std::size_t i = 0; i < characters.size(); ++i) {
    if (i == cut && too_long) label += "…";
    if (i < cut || i >= resumed) label += characters[i];
  }
  return label;
}

LoadedScene load_labelled_scene(Value scene, const std::filesystem::path& folder) {
  Value::List& layers = *scene.find("layers")->list();
  std::set<std::string> unusual;
  for (const Value& layer : layers) {
    for (const std::string& character : letters_in(layer.text_at("text"))) {
      if (character.size() > 1) unusual.insert(character);
    }
  }
  for (const std::string& character : undrawable_among(unusual, folder)) {
    for (Value& layer : layers) {
      if (layer.find("text") != nullptr)
        layer.set("text", replace_all(layer.text_at("text"), character, "?"));
    }
  }
  return load_as_file(scene, folder);
}

}  // namespace fxreel
