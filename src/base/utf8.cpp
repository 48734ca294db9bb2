#include "base/utf8.hpp"

#include <unicode/ucnv.h>

#include "base/handle.hpp"
#include "base/icu.hpp"

namespace fxreel {
namespace {

std::optional<icu::UnicodeString> strictly_decoded(std::string_view bytes, const char* encoding) {
  UErrorCode status = U_ZERO_ERROR;
  const Handle<UConverter, ucnv_close> converter(ucnv_open(encoding, &status));
  ucnv_setToUCallBack(converter.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  require_icu(status);
  icu::UnicodeString text(bytes.data(), static_cast<std::int32_t>(bytes.size()), converter.get(), status);
  return U_SUCCESS(status) != 0 ? std::optional(std::move(text)) : std::nullopt;
}

}  // namespace

std::optional<std::string> as_utf8(std::string_view bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) return std::string(bytes.substr(3));
  if (!bytes.starts_with("\xFF\xFE") && !bytes.starts_with("\xFE\xFF")) return std::string(bytes);
  const std::optional<icu::UnicodeString> text = strictly_decoded(bytes, "UTF-16");
  return text ? std::optional(utf8_of(*text)) : std::nullopt;
}

std::string valid_utf8(std::string_view text) { return utf8_of(icu::UnicodeString::fromUTF8(text)); }

std::optional<std::u32string> characters_of(std::string_view utf8) {
  const std::optional<icu::UnicodeString> text = strictly_decoded(utf8, "UTF-8");
  if (!text) return std::nullopt;
  const std::int32_t count = text->countChar32();
  std::u32string characters(static_cast<std::size_t>(count), U'\0');
  UErrorCode status = U_ZERO_ERROR;
  text->toUTF32(reinterpret_cast<UChar32*>(characters.data()), count, status);
  require_icu(status);
  return characters;
}

std::string utf8_of(std::u32string_view characters) { return utf8_of(icu_text(characters)); }

}  // namespace fxreel
