#include "media/characters.hpp"

#include <fmt/core.h>
#include <hb.h>

#include <algorithm>
#include <array>

#include "base/handle.hpp"

namespace fxreel {
namespace {

constexpr char32_t zero_width_joiner = 0x200d;

bool is_among(char32_t character, std::u32string_view set) {
  return set.find(character) != std::u32string_view::npos;
}

hb_unicode_general_category_t category_of(char32_t character) {
  return hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
}

bool is_script_among(Script script, std::initializer_list<hb_script_t> scripts) {
  return std::ranges::count(scripts, static_cast<hb_script_t>(script)) > 0;
}

bool extends_a_letter(char32_t character) {
  const hb_unicode_general_category_t category = category_of(character);
  return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
         category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
         category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK || character == zero_width_joiner;
}

bool is_written_without_spaces(char32_t character) {
  const bool wide_punctuation =
      (character >= 0x3000 && character <= 0x30ff) || (character >= 0xff00 && character <= 0xff60);
  return wide_punctuation ||
         is_script_among(script_of(character), {HB_SCRIPT_HAN, HB_SCRIPT_HIRAGANA, HB_SCRIPT_KATAKANA});
}

bool may_start_a_line(char32_t character) {
  const hb_unicode_general_category_t category = category_of(character);
  return category != HB_UNICODE_GENERAL_CATEGORY_CLOSE_PUNCTUATION &&
         category != HB_UNICODE_GENERAL_CATEGORY_FINAL_PUNCTUATION &&
         !is_among(character, U"!,.:;?…、。々・ー！，．：；？ぁぃぅぇぉっゃゅょァィゥェォッャュョ");
}

bool may_end_a_line(char32_t character) {
  const hb_unicode_general_category_t category = category_of(character);
  return category != HB_UNICODE_GENERAL_CATEGORY_OPEN_PUNCTUATION &&
         category != HB_UNICODE_GENERAL_CATEGORY_INITIAL_PUNCTUATION;
}

}  // namespace

std::string character_name(std::u32string_view letter) {
  std::string shown;
  std::string numbers;
  for (const char32_t character : letter) {
    if (category_of(character) != HB_UNICODE_GENERAL_CATEGORY_CONTROL) shown += utf8_of({&character, 1});
    numbers += fmt::format("{}U+{:04X}", numbers.empty() ? "" : " ", static_cast<std::uint32_t>(character));
  }
  return shown.empty() ? numbers : fmt::format("\"{}\" ({})", shown, numbers);
}

std::vector<std::u32string> paragraphs_of(std::u32string_view text) {
  std::vector<std::u32string> paragraphs(1);
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i).starts_with(U"\r\n")) continue;
    if (is_among(text[i], U"\n\v\f\r\x85\x2028\x2029")) {
      paragraphs.emplace_back();
    } else {
      paragraphs.back() += text[i] == '\t' ? U' ' : text[i];
    }
  }
  return paragraphs;
}

std::vector<std::u32string_view> letters_of(std::u32string_view paragraph) {
  std::vector<std::u32string_view> letters;
  while (!paragraph.empty()) {
    std::size_t length = 1;
    while (length < paragraph.size() && extends_a_letter(paragraph[length])) ++length;
    letters.push_back(paragraph.substr(0, length));
    paragraph.remove_prefix(length);
  }
  return letters;
}

Script script_of(char32_t character) {
  return static_cast<Script>(hb_unicode_script(hb_unicode_funcs_get_default(), character));
}

bool is_own_script(Script script) {
  return !is_script_among(script, {HB_SCRIPT_COMMON, HB_SCRIPT_INHERITED, HB_SCRIPT_UNKNOWN});
}

bool is_joined(Script script) {
  return is_script_among(script, {HB_SCRIPT_ARABIC, HB_SCRIPT_SYRIAC, HB_SCRIPT_NKO, HB_SCRIPT_MONGOLIAN,
                                  HB_SCRIPT_DEVANAGARI, HB_SCRIPT_BENGALI, HB_SCRIPT_GURMUKHI});
}

bool is_blank(char32_t character) {
  const hb_unicode_general_category_t category = category_of(character);
  const bool selects_a_variant = character >= 0xfe00 && character <= 0xfe0f;
  return category == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR ||
         category == HB_UNICODE_GENERAL_CATEGORY_FORMAT || selects_a_variant ||
         is_among(character, U"\x2800\x3164");  // the blanks of Braille and Hangul
}

bool is_breaking_space(char32_t character) {
  if (character == 0x200b) return true;
  return category_of(character) == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR &&
         !is_among(character, U"\xa0\x2007\x202f");
}

bool may_break_between(char32_t before, char32_t after) {
  if (is_breaking_space(after) || !may_start_a_line(after)) return false;
  if (is_breaking_space(before)) return true;
  if (is_among(before, U"-‐–—")) return category_of(after) != HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER;
  return may_end_a_line(before) && (is_written_without_spaces(before) || is_written_without_spaces(after));
}

}  // namespace fxreel
