#include "media/text/characters.hpp"

#include <fmt/format.h>
#include <hb.h>
#include <unicode/brkiter.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <memory>

#include "base/icu.hpp"

namespace fxreel {
namespace {

bool has_property(char32_t character, UProperty property) {
  return u_hasBinaryProperty(static_cast<UChar32>(character), property) != 0;
}

/// `categories` is a sum of ICU's masks.
bool is_of_category(char32_t character, std::uint32_t categories) {
  return (U_GET_GC_MASK(static_cast<UChar32>(character)) & categories) != 0;
}

bool breaks_as(char32_t character, std::initializer_list<ULineBreak> classes) {
  return std::ranges::count(classes,
                            u_getIntPropertyValue(static_cast<UChar32>(character), UCHAR_LINE_BREAK)) > 0;
}

bool is_script_among(Script script, std::initializer_list<hb_script_t> scripts) {
  return std::ranges::count(scripts, static_cast<hb_script_t>(script)) > 0;
}

using BreakerMaker = icu::BreakIterator* (*)(const icu::Locale&, UErrorCode&);

/// The text in pieces, each of which ends at a boundary.
std::vector<std::u32string_view> segments_of(std::u32string_view text, BreakerMaker make) {
  const icu::UnicodeString utf16 = icu_text(text);
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<icu::BreakIterator> breaker(make(icu::Locale::getRoot(), status));
  require_icu(status);
  breaker->setText(utf16);
  std::vector<std::u32string_view> segments;
  for (std::int32_t start = 0, end = breaker->next(); end != icu::BreakIterator::DONE;
       start = end, end = breaker->next()) {
    segments.push_back(text.substr(0, static_cast<std::size_t>(utf16.countChar32(start, end - start))));
    text.remove_prefix(segments.back().size());
  }
  return segments;
}

}  // namespace

std::string character_name(std::u32string_view letter) {
  constexpr std::size_t most_shown = 16;
  std::u32string shown;
  std::string numbers;
  for (const char32_t character : letter.substr(0, most_shown)) {
    if (!is_of_category(character, U_GC_CC_MASK)) shown += character;
    numbers += fmt::format("{}U+{:04X}", numbers.empty() ? "" : " ", static_cast<std::uint32_t>(character));
  }
  if (letter.size() > most_shown) numbers += " and more";
  return shown.empty() ? numbers : fmt::format("\"{}\" ({})", utf8_of(shown), numbers);
}

std::vector<std::u32string> paragraphs_of(std::u32string_view text) {
  std::vector<std::u32string> paragraphs(1);
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i).starts_with(U"\r\n")) continue;
    if (breaks_as(text[i], {U_LB_MANDATORY_BREAK, U_LB_CARRIAGE_RETURN, U_LB_LINE_FEED, U_LB_NEXT_LINE})) {
      paragraphs.emplace_back();
    } else {
      paragraphs.back() += text[i] == '\t' ? U' ' : text[i];
    }
  }
  return paragraphs;
}

std::vector<std::u32string_view> letters_of(std::u32string_view paragraph) {
  return segments_of(paragraph, icu::BreakIterator::createCharacterInstance);
}

std::vector<std::u32string_view> parts_of_letter(std::u32string_view letter) {
  std::vector<std::u32string_view> parts;
  while (!letter.empty()) {
    parts.emplace_back(letter.begin(), std::find_if_not(letter.begin() + 1, letter.end(), takes_no_room));
    letter.remove_prefix(parts.back().size());
  }
  return parts;
}

std::vector<bool> line_breaks_in(std::u32string_view paragraph) {
  std::vector<bool> breaks;
  for (const std::u32string_view word : segments_of(paragraph, icu::BreakIterator::createLineInstance)) {
    breaks.push_back(!breaks.empty());
    breaks.insert(breaks.end(), word.size() - 1, false);
  }
  return breaks;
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
  constexpr char32_t braille_blank = 0x2800;
  return is_of_category(character, U_GC_ZS_MASK | U_GC_CF_MASK) ||
         has_property(character, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) || character == braille_blank;
}

bool is_breaking_space(char32_t character) {
  return breaks_as(character, {U_LB_ZWSPACE}) ||
         (is_of_category(character, U_GC_ZS_MASK) && !breaks_as(character, {U_LB_GLUE}));
}

bool takes_no_room(char32_t character) {
  return is_of_category(character, U_GC_M_MASK) ||
         has_property(character, UCHAR_DEFAULT_IGNORABLE_CODE_POINT);
}

Presentation presentation_of(std::u32string_view letter) {
  if (!has_property(letter.front(), UCHAR_EMOJI)) return Presentation::any;
  if (letter.find(U'\ufe0e') != std::u32string_view::npos) return Presentation::text;
  // Keyboards often leave the selector out of a keycap, a skin tone or a joined sequence.
  const bool is_sequence = std::ranges::any_of(letter.substr(1), [](char32_t character) {
    return character == U'\ufe0f' || character == U'\u20e3' || has_property(character, UCHAR_EMOJI);
  });
  return is_sequence || has_property(letter.front(), UCHAR_EMOJI_PRESENTATION) ? Presentation::emoji
                                                                               : Presentation::any;
}

}  // namespace fxreel
