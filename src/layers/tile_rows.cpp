#include "layers/tile_rows.hpp"

#include <fmt/format.h>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace fxreel {
namespace {

constexpr std::array<std::pair<char, std::uint32_t>, 3> flip_letters{
    {{'h', TileCell::horizontal}, {'v', TileCell::vertical}, {'d', TileCell::diagonal}}};

std::optional<TileCell> parse_cell(std::string_view word) {
  if (word == ".") return TileCell{};
  const std::size_t digits = word.find_last_not_of("hvdr") + 1;
  const std::optional<std::int64_t> number = parse_integer(word.substr(0, digits));
  if (!number || *number < 0 || *number > TileCell::highest_number) return std::nullopt;
  TileCell cell{static_cast<std::uint32_t>(*number)};
  for (const auto& [letter, flip] : flip_letters)
    cell.bits |= word.find(letter) != std::string_view::npos ? flip : 0;
  const auto sixths = static_cast<int>(std::ranges::count(word, 'r') % 6);
  if (sixths > 0 && cell.swaps_axes()) return std::nullopt;
  return cell.turned_by(sixths);
}

std::vector<TileCell> parse_row(const Value& row, Reader& reader) {
  std::vector<TileCell> cells;
  if (row.text() == nullptr) {
    reader.mismatch(row, R"(a row of tiles such as "1 2 . 2h")");
    return cells;
  }
  for (const std::string_view word : split(*row.text(), ' ')) {
    if (word.empty()) continue;
    const std::optional<TileCell> cell = parse_cell(word);
    if (!cell) {
      reader.error(
          row.where,
          fmt::format(
              R"({} is no tile; write "." or a number, with h, v or d after it to flip it, or r in place of d to turn it)",
              summary(word)));
      break;
    }
    cells.push_back(*cell);
  }
  return cells;
}

}  // namespace

TileCell TileCell::turned_by(int sixths) const {
  constexpr std::array<std::uint32_t, 3> turns{0, turned | diagonal, turned};
  const std::uint32_t half_turn = sixths % 6 >= 3 ? horizontal | vertical : 0;
  return {(bits ^ half_turn) | turns.at(static_cast<std::size_t>(sixths % 3))};
}

std::string to_string(TileCell cell) {
  if (cell.number() == 0) return ".";
  std::string word = std::to_string(cell.number());
  for (const auto& [letter, flip] : flip_letters) {
    if (flip == TileCell::diagonal ? cell.swaps_axes() : cell.has(flip)) word += letter;
  }
  return word.append(static_cast<std::size_t>(cell.sixths()), 'r');
}

void Codec<TileRows>::read(const Value& value, TileRows& out, const Rules& rules, Reader& reader) {
  const Value::List* texts = reader.list(value, rules.items);
  if (texts == nullptr) return;
  std::vector<std::vector<TileCell>> rows;
  std::size_t columns = 0;
  for (const Value& text : *texts) {
    const Reader::Step step(reader, rows.size());
    columns = std::max(columns, rows.emplace_back(parse_row(text, reader)).size());
  }
  if (columns * rows.size() > limits::tile_cells)
    return reader.error(value.where, fmt::format("this is {} cells, and the limit is {}",
                                                 columns * rows.size(), limits::tile_cells));
  std::vector<TileCell> cells;
  Hasher hasher;
  for (std::vector<TileCell>& row : rows) {
    row.resize(columns);
    cells.insert(cells.end(), row.begin(), row.end());
    for (const TileCell cell : row) hasher.add(cell.bits);
    hasher.add("row");
  }
  out = {static_cast<int>(columns), static_cast<int>(rows.size()),
         std::make_shared<const std::vector<TileCell>>(std::move(cells)), hasher.finish()};
}

}  // namespace fxreel
