#include "words/string_table.hpp"

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "words/text_file.hpp"

namespace fxreel {

StringTable StringTable::load(InputFiles& files, const std::filesystem::path& path) {
  const std::string text = text_of(files, path);
  if (lower_case(path.extension().string()) != ".po") return {path.string(), languages_in_csv(text)};
  Language language = language_in_po(text);
  if (language.name.empty()) language.name = composed(path.stem().string());
  return {path.string(), {std::move(language)}};
}

bool is_same_language(std::string_view a, std::string_view b) {
  return replace_all(caseless(a), "_", "-") == replace_all(caseless(b), "_", "-");
}

}  // namespace fxreel
