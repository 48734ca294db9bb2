#include "report/markup.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "json/json.hpp"

namespace fxreel {

std::string printable(const std::string& text) {
  std::string shown;
  for (const char letter : valid_utf8(text)) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < 0x20 || byte == 0x7f) {
      shown += fmt::format("\\x{:02x}", byte);
    } else {
      shown += letter;
    }
  }
  // XML has no way to write these two.
  return replace_all(replace_all(shown, "\uFFFE", "\uFFFD"), "\uFFFF", "\uFFFD");
}

std::string json_for_script(const Value& value) { return replace_all(to_json_line(value), "<", "\\u003c"); }

}  // namespace fxreel
