#include <utility>

#include "base/text.hpp"
#include "words/string_table.hpp"
#include "words/text_file.hpp"

namespace fxreel {

namespace {

std::string unquoted(std::string_view literal, int line) {
  if (literal.size() < 2 || literal.front() != '"' || literal.back() != '"')
    refuse_line(line, "expected a text in quotes");
  std::string text;
  for (std::size_t i = 1; i + 1 < literal.size(); ++i) {
    const bool is_escaped = literal[i] == '\\';
    const char letter = literal[is_escaped ? ++i : i];
    if (is_escaped && letter == 'r') continue;
    text += !is_escaped ? letter : letter == 'n' ? '\n' : letter == 't' ? '\t' : letter;
  }
  return text;
}

struct PoMessage {
  std::map<std::string, std::string, std::less<>> fields;  // by keyword
  bool is_fuzzy = false;
  int line = 0;

  bool is_whole() const { return fields.contains("msgstr") || fields.contains("msgstr[0]"); }
};

void add_message(PoMessage message, StringTable::Language& language) {
  const std::string& id = message.fields["msgid"];
  const std::string& context = message.fields["msgctxt"];
  const std::string text = message.fields["msgstr"] + message.fields["msgstr[0]"];
  if (!id.empty()) {
    language.entries[context.empty() ? id : context + '|' + id] = {message.is_fuzzy ? "" : text,
                                                                   message.line};
    return;
  }
  for (const std::string_view field : split(text, '\n')) {
    if (lower_case(field).starts_with("language:")) language.name = trimmed(field.substr(9));
  }
}

}  // namespace

StringTable::Language language_in_po(std::string_view text) {
  StringTable::Language language;
  PoMessage message;
  std::string keyword;
  int number = 0;
  for (std::string_view line : split(text, '\n')) {
    ++number;
    line = trimmed(line);
    if (line.empty()) continue;
    if (message.is_whole() && !line.starts_with('"') && !line.starts_with("msgstr"))
      add_message(std::exchange(message, {}), language);
    if (line.starts_with('#')) {
      // An obsolete message takes its flags with it.
      if (line.starts_with("#,") || line.starts_with("#~"))
        message.is_fuzzy = line[1] == ',' && line.find("fuzzy") != std::string_view::npos;
      continue;
    }
    const std::size_t quote = std::min(line.find('"'), line.size());
    if (quote > 0) keyword = trimmed(line.substr(0, quote));
    if (!keyword.starts_with("msg")) refuse_line(number, "expected msgid or msgstr");
    if (message.line == 0) message.line = number;
    message.fields[keyword] += unquoted(line.substr(quote), number);
  }
  if (message.line != 0) add_message(std::move(message), language);
  return language;
}

}  // namespace fxreel
