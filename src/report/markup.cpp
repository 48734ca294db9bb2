#include "report/markup.hpp"

#include <fmt/core.h>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "scene/json.hpp"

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

std::string page_with_data(const std::string& stem, const Value& data) {
  std::string page(embedded_file(stem + ".html"));
  page = replace_all(std::move(page), "/*STYLE*/", embedded_file(stem + ".css"));
  page = replace_all(std::move(page), "/*SCRIPT*/", embedded_file(stem + ".js"));
  // Last, so that nothing in a name is taken for a placeholder.
  return replace_all(std::move(page), "/*DATA*/", json_for_script(data));
}

}  // namespace fxreel
