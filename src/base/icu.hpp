#pragma once

#include <unicode/unistr.h>

#include <stdexcept>
#include <string>
#include <string_view>

// For the few sources that call ICU.

namespace fxreel {

/// For a call that no input can make fail.
inline void require_icu(UErrorCode status) {
  if (status == U_MEMORY_ALLOCATION_ERROR) throw std::bad_alloc();
  if (U_FAILURE(status) != 0) throw std::logic_error(u_errorName(status));
}

inline icu::UnicodeString icu_text(std::u32string_view characters) {
  return icu::UnicodeString::fromUTF32(reinterpret_cast<const UChar32*>(characters.data()),
                                       static_cast<std::int32_t>(characters.size()));
}

inline std::string utf8_of(const icu::UnicodeString& text) {
  std::string utf8;
  return text.toUTF8String(utf8);
}

}  // namespace fxreel
