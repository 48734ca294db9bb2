#include "report/shell_line.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "report/markup.hpp"

namespace fxreel {

std::string shell_word(const std::string& word) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
  if (!word.empty() && word.find_first_not_of(plain) == std::string::npos) return word;
  if (printable(word) == word) return '\'' + replace_all(word, "'", R"('\'')") + '\'';
  std::string escaped;
  for (const char letter : word) {
    escaped += plain.find(letter) != std::string_view::npos
                   ? std::string(1, letter)
                   : fmt::format("\\x{:02x}", static_cast<unsigned char>(letter));
  }
  return "$'" + escaped + '\'';
}

std::string shell_line(std::span<const std::string> words) {
  std::string line;
  for (const std::string& word : words) line += (line.empty() ? "" : " ") + shell_word(word);
  return line;
}

}  // namespace fxreel
