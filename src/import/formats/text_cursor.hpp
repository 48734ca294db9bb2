#pragma once

#include <algorithm>
#include <string_view>

#include "base/diagnostics.hpp"

namespace fxreel {

/// Turns offsets in UTF-8 text into lines and columns, for parsers that tell only offsets.
class TextCursor {
 public:
  TextCursor(std::string_view text, std::shared_ptr<const Source> source)
      : text_(text), place_{std::move(source), 1, 1} {}

  /// Only forwards, and no further than the end.
  const Location& move_to(std::size_t offset) {
    for (; offset_ < std::min(offset, text_.size()); ++offset_) {
      const auto byte = static_cast<unsigned char>(text_[offset_]);
      if (byte == '\n' || (byte == '\r' && text_.substr(offset_ + 1, 1) != "\n")) {
        ++place_.line;
        place_.column = 1;
      } else if ((byte & 0xC0U) != 0x80U) {  // not the tail of a character
        ++place_.column;
      }
    }
    return place_;
  }

 private:
  std::string_view text_;
  Location place_;  // of `offset_`
  std::size_t offset_ = 0;
};

}  // namespace fxreel
