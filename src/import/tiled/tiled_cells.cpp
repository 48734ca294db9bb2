#include "import/tiled/tiled_cells.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "import/formats/fields.hpp"
#include "media/image/packed_bytes.hpp"

namespace fxreel {
namespace {

struct PlacedCell {
  int column;
  int row;
  TileCell cell;
};

std::vector<TileCell> cells_in_base64(const Value& data, bool packed, std::size_t count) {
  std::string bytes;
  try {
    bytes = from_base64(*data.text());
    if (packed) bytes = unpacked(bytes, 4 * count);
  } catch (const Failure& failure) {
    refuse_at(data.where, fmt::format("cannot read this layer's tiles: {}", failure.what()));
  }
  std::vector<TileCell> cells((bytes.size() + 3) / 4);
  for (std::size_t i = 0; i < bytes.size(); ++i)
    cells[i / 4].bits |= std::uint32_t{static_cast<unsigned char>(bytes[i])} << (8 * (i % 4));
  return cells;
}

std::vector<TileCell> cells_in_csv(const Value& data) {
  std::vector<TileCell> cells;
  for (const std::string_view line : split(*data.text(), '\n')) {
    for (const std::string_view word : split(line, ',')) {
      if (trimmed(word).empty()) continue;
      cells.push_back(trimmed(word) == "0" ? TileCell{} : cell_from(located(trimmed(word), data.where)));
    }
  }
  return cells;
}

std::vector<TileCell> decoded_cells(const Value& data, const Value& layer, std::size_t count) {
  const std::string encoding = lower_case(trimmed(layer.text_at("encoding")));
  if (data.text() != nullptr && encoding == "base64")
    return cells_in_base64(data, !layer.text_at("compression").empty(), count);
  if (data.text() != nullptr && (encoding.empty() || encoding == "csv")) return cells_in_csv(data);
  if (data.list() == nullptr)
    refuse_at(data.where,
              fmt::format("expected tiles as a list, or with the encoding csv or base64; the encoding is {}",
                          summary(encoding)));
  std::vector<TileCell> cells;
  for (const Value& number : *data.list()) cells.push_back(cell_from(number));
  return cells;
}

void spend_cells(std::size_t count, std::size_t& cells_left, const Location& where) {
  if (count > cells_left)
    refuse_at(where, fmt::format("the map's layers have more than {} cells, which is the limit",
                                 limits::tile_cells));
  cells_left -= count;
}

/// `part` is a chunk, or else the layer itself.
void add_cells(const Value& part, const Value& layer, Vec2 map_cells, std::size_t& cells_left,
               std::vector<PlacedCell>& placed) {
  const Value* data = part.find("data");
  if (data == nullptr || (data->text() != nullptr && trimmed(*data->text()).empty())) return;
  const Bounds side{0, limits::coordinate};
  const PixelSize size{static_cast<int>(number_at(part, "width", map_cells.x, side)),
                       static_cast<int>(number_at(part, "height", map_cells.y, side))};
  spend_cells(size.area(), cells_left, part.where);
  const std::vector<TileCell> cells = decoded_cells(*data, layer, size.area());
  if (cells.size() != size.area())
    refuse_at(data->where,
              fmt::format("expected {} by {} tiles, found {}", size.width, size.height, cells.size()));
  const Vec2 corner = vector_at(part, "x", "y");
  for (int i = 0; i < std::ssize(cells); ++i) {
    const TileCell cell = cells[static_cast<std::size_t>(i)];
    if (cell.number() != 0)
      placed.push_back(
          {static_cast<int>(corner.x) + i % size.width, static_cast<int>(corner.y) + i / size.width, cell});
  }
}

}  // namespace

std::set<std::uint32_t> CellBlock::numbers() const {
  std::set<std::uint32_t> used;
  for (const TileCell cell : cells) {
    if (cell.number() != 0) used.insert(cell.number());
  }
  return used;
}

Value::List CellBlock::written_rows() const {
  std::size_t width = 0;
  for (const TileCell cell : cells) width = std::max(width, to_string(cell).size());
  Value::List texts;
  std::string text;
  int column = 0;
  for (const TileCell cell : cells) {
    const std::string word = to_string(cell);
    text.append(width - word.size() + (column > 0 ? 1 : 0), ' ').append(word);
    if (++column < columns) continue;
    texts.emplace_back(std::exchange(text, {}));
    column = 0;
  }
  return texts;
}

CellBlock cells_of(const Value& layer, Vec2 map_cells, std::size_t& cells_left) {
  std::vector<PlacedCell> placed;
  std::size_t left_to_decode = cells_left;
  add_cells(layer, layer, map_cells, left_to_decode, placed);
  for (const Value& chunk : list_at(layer, "chunks"))
    add_cells(chunk, layer, map_cells, left_to_decode, placed);
  CellBlock block;
  if (!placed.empty()) {
    const auto columns = std::ranges::minmax(placed, {}, &PlacedCell::column);
    const auto rows = std::ranges::minmax(placed, {}, &PlacedCell::row);
    block.left = columns.min.column - std::abs(columns.min.column % 2);
    block.top = rows.min.row - std::abs(rows.min.row % 2);
    block.columns = columns.max.column + 1 - block.left;
    block.rows = rows.max.row + 1 - block.top;
  }
  const std::size_t area = PixelSize{block.columns, block.rows}.area();
  spend_cells(std::max(area, cells_left - left_to_decode), cells_left, layer.where);
  block.cells.resize(area);
  for (const PlacedCell& one : placed)
    block.cells[PixelSize{block.columns, one.row - block.top}.area() +
                static_cast<std::size_t>(one.column - block.left)] = one.cell;
  return block;
}

TileCell cell_from(const Value& number) {
  // Some exporters write the flipped ones as negative numbers.
  const std::optional<double> bits = as_number(number);
  if (!bits || *bits != std::floor(*bits) || *bits < -0x1p31 || *bits >= 0x1p32)
    refuse_at(number.where, "expected the number of a tile, found " + summary(number));
  return {static_cast<std::uint32_t>(static_cast<std::int64_t>(*bits))};
}

}  // namespace fxreel
