#include "import/libgdx/text_lines.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "import/formats/fields.hpp"

namespace fxreel::libgdx {

std::optional<std::pair<std::string, std::string>> Line::entry() const {
  const std::size_t colon = text.find(':');
  if (colon == std::string::npos) return std::nullopt;
  const std::string_view whole = text;
  return std::pair(std::string(trimmed(whole.substr(0, colon))),
                   std::string(trimmed(whole.substr(colon + 1))));
}

std::vector<Line> lines_of(std::string_view bytes, const std::shared_ptr<const Source>& source) {
  if (bytes.size() > limits::scene_file_bytes)
    refuse_at({source}, fmt::format("this file has {} bytes, and the limit is {}", bytes.size(),
                                    limits::scene_file_bytes));
  const std::optional<std::string> decoded = as_utf8(bytes);
  if (!decoded) refuse_at({source}, "this is damaged UTF-16; save the file as UTF-8");
  const std::string text = replace_all(replace_all(valid_utf8(*decoded), "\r\n", "\n"), "\r", "\n");

  std::vector<Line> lines;
  int number = 0;
  bool was_blank = false;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    const std::string_view content = trimmed(line);
    if (!content.empty()) lines.push_back({std::string(content), {source, number, 1}, was_blank});
    was_blank = content.empty();
  }
  return lines;
}

}  // namespace fxreel::libgdx
