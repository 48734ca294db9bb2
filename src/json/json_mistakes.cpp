#include "json/json_mistakes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "base/text.hpp"

namespace fxreel {
namespace {

constexpr std::string_view digit_signs = "0123456789";

bool has_one_at(std::string_view text, std::size_t at, std::string_view signs) {
  return at < text.size() && signs.find(text[at]) != std::string_view::npos;
}

/// Without its prefix, and without its echo of the input, which may be long or not UTF-8.
std::string bare_complaint(std::string message) {
  const std::size_t dash = message.find(" - ");
  message.erase(0, dash != std::string::npos ? dash + 3 : message.find("] ") + 2);
  if (const std::size_t echo = message.find("; last read: '"); echo != std::string::npos) {
    const std::size_t expected = message.rfind("'; expected ");
    message.erase(echo,
                  expected != std::string::npos && expected > echo ? expected + 1 - echo : std::string::npos);
  }
  return message;
}

std::optional<std::string> stray_sign(std::string_view rest) {
  constexpr std::string_view curly = "keys and texts need straight double quotes, not curly ones";
  constexpr std::array<std::pair<std::string_view, std::string_view>, 12> signs{{
      {"“", curly},
      {"”", curly},
      {"„", curly},
      {"‘", curly},
      {"'", "keys and texts need double quotes, not single ones"},
      {"\u00A0", "this is a no-break space; type a plain one"},
      {"\u2212", "this is a typographic minus; type a hyphen"},
      {"```", "this is a Markdown fence; keep only what lies between the two"},
      {"#", "a comment starts with //, and a colour needs double quotes"},
      {"/*", "this comment is never closed"},
      {"=", "a key is followed by a colon, not by ="},
      {"<<<<<<<", "this is the mark of a merge conflict"},
  }};
  for (const auto& [sign, mistake] : signs) {
    if (rest.starts_with(sign)) return std::string(mistake);
  }
  return std::nullopt;
}

/// The parser stops inside "0,5", "007" or "25O", once it has a whole number.
std::optional<std::string> misspelt_number(std::string_view text, std::size_t token) {
  const bool at_digit = has_one_at(text, token, digit_signs);
  if (at_digit && token >= 2 && text[token - 1] == ',' && has_one_at(text, token - 2, digit_signs))
    return "write numbers with a decimal point and no separators, and put a list in brackets";
  if (has_one_at(text, token, ".") && has_one_at(text, token + 1, digit_signs))
    return "a number needs a digit before its point, as in 0.5";
  if (has_one_at(text, token, "+") && has_one_at(text, token + 1, digit_signs))
    return "a number has no plus sign";
  if (token == 0 || !has_one_at(text, token - 1, digit_signs) || has_one_at(text, token, " \t\r\n,:[]{}\""))
    return std::nullopt;
  return at_digit ? "a number has no leading zeros"
                  : R"(a number ends with its last digit; units are left out, and "50%" needs double quotes)";
}

std::optional<std::string> bare_word(std::string_view rest) {
  constexpr std::size_t longest = 40;
  const std::string lower = lower_case(rest.substr(0, longest));
  const std::string word = lower.substr(0, lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz_-0123456789"));
  const std::string_view written = rest.substr(0, word.size());
  if (word == "true" || word == "false" || word == "null")
    return word != written ? std::optional(fmt::format("write {} in lower case", word)) : std::nullopt;
  if (word == "nan" || word == "inf" || word == "infinity" || word == "-inf" || word == "-infinity")
    return fmt::format("{} is no finite number", written);
  if (word.empty() || has_one_at(word, 0, "-0123456789")) return std::nullopt;
  return fmt::format(R"(keys and texts need double quotes, as in "{}")", written);
}

}  // namespace

std::string json_mistake(std::string_view text, std::size_t token, std::string complaint) {
  const std::string message = bare_complaint(std::move(complaint));
  if (trimmed(text).empty()) return "this file is empty";
  if (message.find("ill-formed UTF-8") != std::string::npos)
    return "this is not UTF-8; save the file as UTF-8";
  if (message.find("after backslash") != std::string::npos)
    return R"(in JSON a backslash is written \\; file names can use / instead)";
  if (message.starts_with("unexpected end"))
    return "not valid JSON: unexpected end of input; a bracket is not closed, or the file is cut short";
  if (message.find("U+000A") != std::string::npos || message.find("U+000D") != std::string::npos)
    return R"(not valid JSON: this text has no closing quote; a line break inside one is written \n)";

  const std::string_view rest = text.substr(std::min(token, text.size()));
  std::optional<std::string> mistake = stray_sign(rest);
  if (!mistake) mistake = misspelt_number(text, token);
  if (!mistake) mistake = bare_word(rest);
  if (mistake) return "not valid JSON: " + *mistake;
  if (message.starts_with("invalid literal")) return "not valid JSON: this character has no place here";
  const bool lacks_comma = message.ends_with("expected '}'") || message.ends_with("expected ']'");
  return "not valid JSON: " + message + (lacks_comma ? " or a comma before this" : "");
}

}  // namespace fxreel
