#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/correction.hpp"
#include "media/text/font.hpp"
#include "media/text/typeset.hpp"

namespace fxreel {

enum class TextDirection { automatic, left_to_right, right_to_left };
constexpr std::string_view names_of(TextDirection) { return "auto ltr rtl"; }

struct Typesetting {
  /// Null for a letter that no one font has, but never for a part of one.
  std::function<Font*(std::u32string_view letter)> font_for;
  std::function<void(Correction)> note;
  std::vector<std::string> features;
  TextDirection direction = TextDirection::automatic;  // of each paragraph, else that of its first letter
  std::optional<double> width;                         // ems, at which lines wrap
  double letter_spacing = 0;                           // ems, to allow for in wrapping
};

/// Adds a paragraph's lines: at least one, even if it is empty.
void add_paragraph(std::u32string_view paragraph, const Typesetting& typesetting, Typeset& typeset);

}  // namespace fxreel
