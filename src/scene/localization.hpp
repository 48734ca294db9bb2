#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "param/named_file.hpp"
#include "param/table.hpp"
#include "words/string_table.hpp"

namespace fxreel {

/// The keys `strings` and `language`.
struct StringKeys {
  using File = NamedFile<StringTable>;

  std::optional<std::variant<File, std::vector<File>>> files;
  std::optional<std::string> language;

  void describe(Table& table);
  static bool has_key(std::string_view key) { return key == "strings" || key == "language"; }
};

/// A scene's tables of strings, and those of the scenes around it, in one language.
class Localization {
 public:
  Localization() = default;
  /// Binding the scene reports what is wrong with its keys.
  Localization(const Value& scene, InputFiles& files, Localization outer);

  /// The scene's own comes first.
  const std::vector<std::string>& languages() const { return languages_; }
  /// "" without any.
  const std::string& language() const { return language_; }
  void speak(std::string language) { language_ = std::move(language); }

  /// Replaces each `{key}` in the texts of a scene or a value, and reports those that have no translation.
  /// It does nothing without a table. Texts may be filled again, until `finish` takes one brace from each
  /// pair.
  void fill(Value& value, Reader& reader) const;
  void finish(Value& value) const;

 private:
  std::string filled(const Value& text, Reader& reader) const;
  std::string text_for(std::string_view key, const Location& where, Reader& reader) const;

  std::vector<std::shared_ptr<const StringTable>> tables_;  // the nearest first
  std::vector<std::string> languages_;
  std::string language_;
  std::string language_of_keys_;  // if no table has it
  bool is_broken_ = false;
};

}  // namespace fxreel
