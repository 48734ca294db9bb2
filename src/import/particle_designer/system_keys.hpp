#pragma once

#include <vector>

#include "import/formats/parsed_file.hpp"
#include "param/range.hpp"

namespace fxreel {

/// The keys of a particle file, read as a game reads them. It keeps track, to say which were not.
class SystemKeys {
 public:
  SystemKeys(const ParsedFile& file, const ImportContext& context);

  /// Null if it is missing.
  const Value* find(std::string_view key);
  /// The file's place, if it is missing.
  const Location& place_of(std::string_view key);
  /// 0 if it is missing. Throws `InvalidInput` if it is no number.
  double number(std::string_view key);
  /// A mean, give or take its variance. That key is the mean's with "Variance" after it, unless one is given.
  Range range(std::string_view key, std::string_view variance_key = "");

  void report_unread() const;
  /// Notes all of them for goldens, in one spelling.
  void note_properties() const;

 private:
  const Value& root_;
  const ImportContext& context_;
  bool any_case_;
  bool noted_comma_ = false;
  std::vector<bool> read_;
  std::vector<std::string> missing_;
};

}  // namespace fxreel
