#include "media/text/text_corrections.hpp"

#include <unicode/uchar.h>

#include <algorithm>

#include "media/text/characters.hpp"

namespace fxreel {
namespace {

std::uint32_t category_mask(char32_t character) { return U_GET_GC_MASK(static_cast<UChar32>(character)); }

bool is_combining(char32_t character) { return (category_mask(character) & U_GC_M_MASK) != 0; }

bool is_east_asian(char32_t character) {
  constexpr char32_t first_radical = 0x2e80;
  return character >= first_radical;
}

}  // namespace

bool is_one_word(std::u32string_view text) {
  return std::ranges::none_of(text, [](char32_t character) {
    return is_breaking_space(character) || is_east_asian(character) ||
           (category_mask(character) & U_GC_PD_MASK) != 0;
  });
}

bool is_plain_letter(std::u32string_view letter) {
  return !is_combining(letter.front()) && std::ranges::all_of(letter.substr(1), is_combining);
}

bool is_plain_break(std::u32string_view line, std::u32string_view overflow) {
  if (!is_one_word(overflow)) return false;
  const std::uint32_t next = category_mask(overflow.front());
  if (line.ends_with(U' ')) {
    return (next & (U_GC_L_MASK | U_GC_N_MASK | U_GC_S_MASK | U_GC_PS_MASK | U_GC_PI_MASK)) != 0 ||
           overflow.starts_with(U'"');
  }
  return (line.ends_with(U'-') || line.ends_with(U'–') || line.ends_with(U'—')) && (next & U_GC_L_MASK) != 0;
}

}  // namespace fxreel
