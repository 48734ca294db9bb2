#include "report/markup.hpp"

#include <fmt/core.h>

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

std::string escaped_markup(const std::string& text) {
  std::string escaped;
  for (const std::string_view line : split(text, '\n')) {
    for (const char letter : printable(std::string(line))) {
      switch (letter) {
        case '&': escaped += "&amp;"; break;
        case '<': escaped += "&lt;"; break;
        case '>': escaped += "&gt;"; break;
        case '"': escaped += "&quot;"; break;
        case '\'': escaped += "&#39;"; break;
        default: escaped += letter;
      }
    }
    escaped += "&#10;";
  }
  return escaped.substr(0, escaped.rfind('&'));  // no line break follows the last line
}

std::string json_for_script(const Value& value) { return replace_all(to_json_line(value), "<", "\\u003c"); }

}  // namespace fxreel
