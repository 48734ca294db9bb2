#include "media/spelling.hpp"

#include <hb.h>

#include <algorithm>

#include "media/characters.hpp"

namespace fxreel {
namespace {

void append_decomposed(hb_codepoint_t character, std::u32string& text) {
  hb_unicode_funcs_t* unicode = hb_unicode_funcs_get_default();
  hb_codepoint_t base = 0;
  hb_codepoint_t mark = 0;
  if (hb_unicode_decompose(unicode, character, &base, &mark) != 0) {
    append_decomposed(base, text);
    if (mark != 0) append_decomposed(mark, text);
    return;
  }
  // The marks on one letter stand in the order of their classes; a letter's own class is 0.
  const auto place_of = [unicode](hb_codepoint_t each) { return hb_unicode_combining_class(unicode, each); };
  auto at = text.end();
  while (place_of(character) != 0 && at != text.begin() && place_of(*(at - 1)) > place_of(character)) --at;
  text.insert(at, static_cast<char32_t>(character));
}

}  // namespace

std::u32string decomposed(std::string_view utf8) {
  std::u32string text;
  if (const std::optional<std::u32string> characters = characters_of(utf8)) {
    for (const char32_t character : *characters) append_decomposed(character, text);
  } else {
    for (const char byte : utf8) text += static_cast<char32_t>(static_cast<unsigned char>(byte));
  }
  return text;
}

}  // namespace fxreel
