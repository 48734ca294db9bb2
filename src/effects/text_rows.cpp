#include "effects/text_rows.hpp"

#include <fmt/format.h>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

namespace fxreel {

void TextRow::refuse(std::string_view expected) const {
  constexpr std::size_t longest = 60;
  throw Failure(Fault::input, fmt::format("line {}: expected {}, found {:?}", number, expected,
                                          valid_utf8(text.substr(0, longest))));
}

void visit_rows(std::string_view bytes, const std::function<void(const TextRow&)>& visit) {
  const std::optional<std::string> utf8 = as_utf8(bytes);
  if (!utf8) throw Failure(Fault::input, "its UTF-16 is damaged");
  TextRow row;
  for (std::string_view rest = *utf8; !rest.empty();) {
    const std::size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
    row.text = trimmed(rest.substr(0, end));
    rest.remove_prefix(std::min(end + (rest.substr(end).starts_with("\r\n") ? 2 : 1), rest.size()));
    ++row.number;
    row.words.clear();
    constexpr std::string_view separators = " \t,;";
    for (std::size_t at = 0; (at = row.text.find_first_not_of(separators, at)) != std::string_view::npos;)
      at += row.words.emplace_back(row.text.substr(at, row.text.find_first_of(separators, at) - at)).size();
    if (!row.words.empty()) visit(row);
  }
}

}  // namespace fxreel
