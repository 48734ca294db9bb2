#include "json/json_text.hpp"

#include <algorithm>

namespace fxreel {
namespace {

/// Where the comment that starts at `at` ends, or `at` if none does or it is never closed.
std::size_t end_of_comment(std::string_view text, std::size_t at) {
  if (text.substr(at, 2) == "//") return std::min(text.find_first_of("\r\n", at), text.size());
  if (text.substr(at, 2) != "/*") return at;
  const std::size_t close = text.find("*/", at + 2);
  return close == std::string_view::npos ? at : close + 2;
}

}  // namespace

std::size_t end_of_string(std::string_view text, std::size_t quote) {
  for (std::size_t at = quote + 1; at < text.size(); ++at) {
    if (text[at] == '"') return at + 1;
    if (text[at] == '\\') ++at;
  }
  return text.size();
}

std::string as_strict_json(std::string text) {
  constexpr std::string_view blanks = " \t\r\n";
  constexpr std::size_t none = std::string::npos;
  std::size_t comma = none;  // that follows a value, with nothing after it so far
  char previous = '[';
  for (std::size_t at = 0; at < text.size();) {
    const char letter = text[at];
    if (const std::size_t end = end_of_comment(text, at); end != at) {
      for (; at < end; ++at) text[at] = text[at] == '\n' ? '\n' : ' ';
    } else if (blanks.find(letter) != std::string_view::npos) {
      ++at;
    } else if (letter == '/') {
      break;  // an error, which the parser will report
    } else {
      if (comma != none && (letter == ']' || letter == '}')) text[comma] = ' ';
      comma = none;
      if (letter == ',' && previous != '[' && previous != '{' && previous != ',') comma = at;
      previous = letter;
      at = letter == '"' ? end_of_string(text, at) : at + 1;
    }
  }
  return text;
}

}  // namespace fxreel
