#pragma once

#include <functional>
#include <string_view>
#include <vector>

namespace fxreel {

/// A line of a text file that is not empty.
struct TextRow {
  int number = 0;  // from 1
  std::string_view text;
  std::vector<std::string_view> words;

  /// Throws an input `Failure` that names the line.
  [[noreturn]] void refuse(std::string_view expected) const;
};

/// For UTF-8 or UTF-16 with any line ending. White space, commas and semicolons part the words.
void visit_rows(std::string_view bytes, const std::function<void(const TextRow&)>& visit);

}  // namespace fxreel
