#pragma once

#include <cstdint>
#include <optional>

#include "media/text/font_face.hpp"

// Version 1 of OpenType's COLR table. Debian 12 builds FreeType without its reader for it.

namespace fxreel {

/// Reads the table's numbers one after another. Past its end it throws an input `Failure`.
class ColrCursor {
 public:
  /// At the start of the table, which is empty if the face has none.
  explicit ColrCursor(FT_Face face);

  bool is_empty() const { return size_ == 0; }
  /// A cursor further on.
  ColrCursor after(std::size_t bytes) const;

  std::uint32_t number(std::size_t bytes);
  /// In the font's units.
  double length() { return static_cast<std::int16_t>(number(2)); }
  Vec2 point() { return {length(), length()}; }
  /// F2DOT14.
  double fraction() { return length() / 16384; }
  /// 16.16.
  double fixed() { return static_cast<std::int32_t>(number(4)) / 65536.0; }

 private:
  FT_Face face_;
  FT_ULong size_ = 0;
  std::size_t offset_ = 0;
};

std::optional<ColrCursor> root_paint_of(FT_Face face, unsigned glyph);
ColrCursor layer_paint(FT_Face face, std::size_t index);
/// In the font's units.
std::optional<Rect> clip_box_of(FT_Face face, unsigned glyph);

}  // namespace fxreel
