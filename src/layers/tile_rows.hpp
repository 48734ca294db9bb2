#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "param/table.hpp"

namespace fxreel {

/// A tile's number and how it is flipped, in the bits that Tiled gives them, and turned. Number 0 is an empty
/// cell.
struct TileCell {
  static constexpr std::uint32_t horizontal = 1U << 31U;
  static constexpr std::uint32_t vertical = 1U << 30U;
  static constexpr std::uint32_t diagonal = 1U << 29U;  // swaps x and y, before the other two
  /// Turns it last, by 120 degrees clockwise. With this, `diagonal` swaps nothing and makes that 60.
  static constexpr std::uint32_t turned = 1U << 28U;
  static constexpr std::uint32_t highest_number = (1U << 28U) - 1;

  std::uint32_t number() const { return bits & highest_number; }
  bool has(std::uint32_t flip) const { return (bits & flip) != 0; }
  bool swaps_axes() const { return has(diagonal) && !has(turned); }
  /// Of a full turn: 0, 1 or 2.
  int sixths() const { return has(turned) ? 2 - static_cast<int>(has(diagonal)) : 0; }
  /// For one that neither swaps its axes nor is turned yet.
  TileCell turned_by(int sixths) const;

  std::uint32_t bits = 0;
};

/// ".", "12", "12hd" or "12rr".
std::string to_string(TileCell cell);

/// A block of cells. A scene writes it as one text for each row, from the top.
struct TileRows {
  int columns = 0;
  int rows = 0;
  std::shared_ptr<const std::vector<TileCell>> cells;
  Hash hash{};

  std::span<const TileCell> all() const { return cells ? std::span(*cells) : std::span<const TileCell>(); }
  TileCell at(int column, int row) const {
    return (*cells)[PixelSize{columns, row}.area() + static_cast<std::size_t>(column)];
  }
};

template <>
struct Codec<TileRows> {
  static bool accepts(const Value& value) { return value.list() != nullptr; }
  static void read(const Value& value, TileRows& out, const Rules& rules, Reader& reader);
  static Value write(const TileRows& in, Seconds) { return in.cells ? Value(to_string(in.hash)) : Value(); }
  static Shape shape(const Rules& rules) {
    return Shape::list(Shape::of(Shape::Kind::text, "a text"), rules.items, "a list of texts");
  }
};

}  // namespace fxreel
