#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "param/input_files.hpp"

namespace fxreel {

/// The texts of one file, a CSV or a gettext PO, by language and key.
struct StringTable {
  struct Entry {
    std::string text;  // empty if it has not been translated
    int line = 0;
  };

  struct Language {
    std::string name;
    std::map<std::string, Entry, std::less<>> entries;
  };

  static constexpr std::string_view words = "a CSV or PO file";
  static StringTable load(InputFiles& files, const std::filesystem::path& path);

  std::string file;  // as messages show it
  std::vector<Language> languages;
};

/// In any case, and with "-" for "_".
bool is_same_language(std::string_view a, std::string_view b);

// These take a file's text, and throw an input `Failure` that names the line.
std::vector<StringTable::Language> languages_in_csv(std::string_view text);
/// The name is "" unless the header gives one.
StringTable::Language language_in_po(std::string_view text);

}  // namespace fxreel
