#include "media/text/colr_table.hpp"

#include <freetype/tttables.h>

#include <array>

#include "base/byte_order.hpp"
#include "base/failure.hpp"

namespace fxreel {
namespace {

constexpr FT_ULong colr_tag = 0x434f4c52;  // "COLR"

/// Where the header holds each one's offset.
enum class ColrList : std::size_t { base_glyphs = 14, layers = 18, clips = 22 };

[[noreturn]] void refuse_colr_table() {
  throw Failure(Fault::input, "its table of colour glyphs is damaged");
}

std::optional<ColrCursor> colr_list(FT_Face face, ColrList list) {
  const ColrCursor table(face);
  if (table.is_empty() || table.after(0).number(2) == 0) return std::nullopt;
  const std::uint32_t offset = table.after(static_cast<std::size_t>(list)).number(4);
  return offset != 0 ? std::optional(table.after(offset)) : std::nullopt;
}

/// In a count and then records that are sorted by the glyph that they start with: the last not beyond
/// `glyph`.
std::optional<ColrCursor> record_up_to(ColrCursor records, std::size_t record_bytes, unsigned glyph) {
  std::size_t low = 0;
  for (std::size_t high = records.number(4); low < high;) {
    const std::size_t middle = (low + high) / 2;
    if (records.after(middle * record_bytes).number(2) <= glyph) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low > 0 ? std::optional(records.after((low - 1) * record_bytes)) : std::nullopt;
}

}  // namespace

ColrCursor::ColrCursor(FT_Face face) : face_(face) {
  if (FT_Load_Sfnt_Table(face, colr_tag, 0, nullptr, &size_) != FT_Err_Ok) size_ = 0;
}

ColrCursor ColrCursor::after(std::size_t bytes) const {
  ColrCursor further = *this;
  further.offset_ += bytes;
  return further;
}

std::uint32_t ColrCursor::number(std::size_t bytes) {
  std::array<char, 4> buffer{};
  FT_ULong wanted = bytes;
  if (offset_ + bytes > size_ ||
      FT_Load_Sfnt_Table(face_, colr_tag, static_cast<FT_Long>(offset_),
                         reinterpret_cast<FT_Byte*>(buffer.data()), &wanted) != FT_Err_Ok)
    refuse_colr_table();
  offset_ += bytes;
  return static_cast<std::uint32_t>(big_endian({buffer.data(), bytes}));
}

std::optional<ColrCursor> root_paint_of(FT_Face face, unsigned glyph) {
  const std::optional<ColrCursor> list = colr_list(face, ColrList::base_glyphs);
  if (!list) return std::nullopt;
  std::optional<ColrCursor> record = record_up_to(*list, 6, glyph);
  if (!record || record->number(2) != glyph) return std::nullopt;
  return list->after(record->number(4));
}

ColrCursor layer_paint(FT_Face face, std::size_t index) {
  const std::optional<ColrCursor> list = colr_list(face, ColrList::layers);
  if (!list || index >= list->after(0).number(4)) refuse_colr_table();
  return list->after(list->after(4 + 4 * index).number(4));
}

std::optional<Rect> clip_box_of(FT_Face face, unsigned glyph) {
  // The list and each box start with a byte for their format.
  const std::optional<ColrCursor> list = colr_list(face, ColrList::clips);
  if (!list) return std::nullopt;
  const std::optional<ColrCursor> record = record_up_to(list->after(1), 7, glyph);
  if (!record || record->after(2).number(2) < glyph) return std::nullopt;
  ColrCursor box = list->after(record->after(4).number(3) + 1);
  return Rect{box.point(), box.point()};
}

}  // namespace fxreel
