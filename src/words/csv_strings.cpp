#include <algorithm>
#include <regex>
#include <set>

#include "base/text.hpp"
#include "words/string_table.hpp"
#include "words/text_file.hpp"

namespace fxreel {

namespace {

struct CsvRow {
  std::size_t filled() const {
    return cells.size() - static_cast<std::size_t>(std::ranges::count(cells, ""));
  }
  std::string cell(std::size_t column) const { return column < cells.size() ? cells[column] : ""; }

  std::vector<std::string> cells;
  int line = 0;
};

struct CsvSheet {
  std::vector<CsvRow> rows;  // that hold anything
  int open_quote = 0;        // the line of a row whose quote is never closed
};

/// Takes a cell off the text, up to the separator or line end after it. Nothing, if its quote is never
/// closed. A quote that neither ends the cell nor is doubled stands for itself, as people type it.
std::optional<std::string> take_cell(std::string_view& text, char separator) {
  const auto take = [&text](std::size_t count) {
    const std::string_view taken = text.substr(0, count);
    text.remove_prefix(taken.size());
    return taken;
  };
  const std::string ends{separator, '\n', '\r'};
  take(text.find_first_not_of(' '));
  if (!text.starts_with('"')) return std::string(take(text.find_first_of(ends)));
  take(1);
  for (std::string cell;; cell += '"') {
    cell += take(text.find('"'));
    if (take(1).empty()) return std::nullopt;
    const std::size_t next = text.find_first_not_of(' ');
    if (next == std::string_view::npos || ends.find(text[next]) != std::string::npos) {
      take(next);
      return cell;
    }
    if (text.starts_with('"')) take(1);
  }
}

CsvSheet parsed_csv(std::string_view text, char separator) {
  CsvSheet sheet;
  for (CsvRow row{.line = 1}; !text.empty();) {
    const char* start = text.data();
    for (bool goes_on = true; goes_on; text.remove_prefix(std::min<std::size_t>(1, text.size()))) {
      const std::optional<std::string> cell = take_cell(text, separator);
      if (!cell) return {std::move(sheet.rows), row.line};
      row.cells.emplace_back(trimmed(*cell));
      goes_on = text.starts_with(separator);
    }
    if (row.filled() > 0) sheet.rows.push_back(row);
    row = {.line = row.line + static_cast<int>(std::count(start, text.data(), '\n'))};
  }
  return sheet;
}

/// By the separator that cuts the most rows into the same number of cells.
CsvSheet best_parsed(std::string_view text) {
  CsvSheet best;
  std::pair<int, std::size_t> best_score{-1, 0};
  for (const char separator : {'\t', ';', ',', '|'}) {
    CsvSheet sheet = parsed_csv(text, separator);
    std::map<std::size_t, int> rows_by_width;
    std::pair<int, std::size_t> score;
    for (const CsvRow& row : sheet.rows) {
      if (row.filled() > 1) score = std::max(score, {++rows_by_width[row.cells.size()], row.cells.size()});
    }
    if (score > best_score) std::tie(best_score, best) = std::pair(score, std::move(sheet));
  }
  return best;
}

/// The one heading that marks the keys in any column.
bool is_key_heading(const std::string& cell) { return lower_case(cell) == "key"; }

bool heads_keys(const std::string& cell) {
  return std::set<std::string>{"key", "keys", "id", "identifier", "name", "string", "string id", "msgid"}
      .contains(lower_case(cell));
}

bool heads_remarks(const std::string& cell) {
  const std::set<std::string> words{"comment", "comments", "context",    "description",
                                    "note",    "notes",    "max length", "status"};
  return cell.starts_with('_') || cell.starts_with('#') || words.contains(lower_case(cell));
}

/// A title may stand above it.
std::vector<CsvRow>::const_iterator header_among(const std::vector<CsvRow>& rows) {
  static const std::regex code("[a-z]{2}([-_][a-z0-9]{2,4}){0,2}", std::regex::icase);
  const auto top = rows.begin() + std::min<std::ptrdiff_t>(std::ssize(rows), 10);
  const auto plain = std::find_if(rows.begin(), top, [](const CsvRow& row) {
    const auto first = std::ranges::find_if(row.cells, [](const std::string& cell) { return !cell.empty(); });
    const auto is_code = [](const std::string& cell) {
      return cell.empty() || heads_remarks(cell) || (cell.size() < 16 && std::regex_match(cell, code));
    };
    return row.filled() > 1 && (heads_keys(*first) || std::ranges::any_of(row.cells, is_key_heading) ||
                                std::all_of(first + 1, row.cells.end(), is_code));
  });
  return plain != top ? plain
                      : std::ranges::find_if(rows, [](const CsvRow& row) { return row.filled() > 1; });
}

void refuse_stray_cells(const CsvRow& header, std::span<const CsvRow> body, std::size_t keys) {
  for (const CsvRow& row : body) {
    for (std::size_t column = keys + 1; column < row.cells.size(); ++column) {
      if (header.cell(column).empty() && !row.cells[column].empty())
        refuse_line(
            row.line,
            fmt::format(
                R"("{}" is in a column with no heading; put a text that holds the separator in quotes)",
                row.cells[column]));
    }
  }
}

}  // namespace

std::vector<StringTable::Language> languages_in_csv(std::string_view text) {
  const CsvSheet sheet = best_parsed(text);
  if (sheet.open_quote != 0) refuse_line(sheet.open_quote, "a quote is never closed");
  const auto header = header_among(sheet.rows);
  if (header == sheet.rows.end())
    throw Failure(Fault::input, R"(it has no header row that names the languages, such as "key,en,ja")");
  const std::span body(header + 1, sheet.rows.end());

  const auto is_unused = [&](std::size_t column) {
    return header->cell(column).empty() &&
           std::ranges::all_of(body, [column](const CsvRow& row) { return row.cell(column).empty(); });
  };
  auto keys =
      static_cast<std::size_t>(std::ranges::find_if(header->cells, is_key_heading) - header->cells.begin());
  if (keys == header->cells.size()) {
    for (keys = 0; is_unused(keys);) ++keys;
  }

  std::vector<StringTable::Language> languages;
  for (std::size_t column = 0; column < header->cells.size(); ++column) {
    const std::string& name = header->cells[column];
    if (column == keys || name.empty() || heads_remarks(name)) continue;
    if (std::ranges::any_of(languages,
                            [&name](const auto& other) { return is_same_language(other.name, name); }))
      refuse_line(header->line, fmt::format(R"(two columns are called "{}")", name));
    StringTable::Language& language = languages.emplace_back(StringTable::Language{name});
    for (const CsvRow& row : body) {
      if (row.cell(keys).empty() || row.cells == header->cells) continue;
      const StringTable::Entry entry{replace_all(row.cell(column), "\\n", "\n"), row.line};
      const StringTable::Entry& first = language.entries.emplace(row.cell(keys), entry).first->second;
      if (first.text != entry.text)
        refuse_line(row.line,
                    fmt::format(R"(the key "{}" is already on line {})", row.cell(keys), first.line));
    }
  }
  refuse_stray_cells(*header, body, keys);
  return languages;
}

}  // namespace fxreel
