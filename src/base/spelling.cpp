#include "base/spelling.hpp"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <algorithm>

#include "base/icu.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

namespace fxreel {
namespace {

bool is_all_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; });
}

const icu::Normalizer2& composer() {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normalizer = icu::Normalizer2::getNFCInstance(status);
  require_icu(status);
  return *normalizer;
}

/// NFD. ICU would order the marks on a letter by insertion, in a time that grows with their number squared.
icu::UnicodeString decomposition_of(const icu::UnicodeString& text) {
  const icu::Normalizer2& normalizer = composer();
  std::u32string characters;
  for (std::int32_t i = 0; i < text.length(); i = text.moveIndex32(i, 1)) {
    icu::UnicodeString parts;
    if (normalizer.getDecomposition(text.char32At(i), parts) == 0) parts.setTo(text.char32At(i));
    for (std::int32_t j = 0; j < parts.length(); j = parts.moveIndex32(j, 1))
      characters += static_cast<char32_t>(parts.char32At(j));
  }
  const auto class_of = [](char32_t each) { return u_getCombiningClass(static_cast<UChar32>(each)); };
  for (auto end = characters.begin(); end != characters.end();) {
    const auto first = std::find_if(end, characters.end(), class_of);
    end = std::find_if_not(first, characters.end(), class_of);
    std::ranges::stable_sort(first, end, {}, class_of);
  }
  return icu_text(characters);
}

}  // namespace

std::string composed(std::string_view utf8) {
  if (is_all_ascii(utf8) || valid_utf8(utf8) != utf8) return std::string(utf8);
  UErrorCode status = U_ZERO_ERROR;
  icu::UnicodeString text = icu::UnicodeString::fromUTF8(utf8);
  if (composer().quickCheck(text, status) != UNORM_YES)
    text = composer().normalize(decomposition_of(text), status);
  require_icu(status);
  return utf8_of(text);
}

std::string caseless(std::string_view name) {
  if (is_all_ascii(name)) return lower_case(name);
  const icu::UnicodeString text(name.data(), static_cast<std::int32_t>(name.size()),
                                valid_utf8(name) == name ? "UTF-8" : "ISO-8859-1");
  return composed(utf8_of(decomposition_of(text).foldCase()));
}

}  // namespace fxreel
