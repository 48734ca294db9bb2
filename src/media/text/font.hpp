#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "media/text/characters.hpp"
#include "media/text/glyph.hpp"

namespace fxreel {

struct FontStyle {
  std::optional<int> weight;  // 400 is regular and 700 bold; without one, the font's own
  bool italic = false;
};

/// Characters of one script and direction, within the text that gives them their context.
struct TextRun {
  std::u32string_view context;
  std::size_t first = 0;
  std::size_t count = 0;
  Script script{};
  bool right_to_left = false;
};

/// Lengths are in ems.
struct ShapedGlyph {
  unsigned id = 0;            // 0 is the box that stands for a missing character
  std::size_t character = 0;  // the first in the context of those that it stands for
  Vec2 offset;
  double advance = 0;
};

/// HarfBuzz seeks each mark's base among all the marks before it, so no more than this are shaped together.
constexpr std::size_t most_marks_shaped = 128;

/// How a font draws a letter.
enum class Coverage { none, plain, color };

/// Whether a text is an OpenType feature as HarfBuzz writes them: "smcp", "-kern", "salt=2".
bool is_font_feature(std::string_view text);

/// One face of a font file, shaped by HarfBuzz and read by FreeType, both without hinting, so that
/// no resolution changes a layout. It throws an input `Failure` whose message is the bare reason.
class Font {
 public:
  /// A variable font takes the weight. Another is thickened or slanted where it falls short of the style,
  /// but for its colour glyphs.
  Font(const std::shared_ptr<const std::string>& bytes, int face_index, const FontStyle& style);
  Font(const Font&) = delete;
  Font& operator=(const Font&) = delete;
  ~Font();

  /// For a letter with all its marks.
  Coverage coverage_of(std::u32string_view letter);
  bool has(std::u32string_view letter) { return coverage_of(letter) != Coverage::none; }
  /// From left to right.
  std::vector<ShapedGlyph> shape(const TextRun& run, std::span<const std::string> features);
  std::shared_ptr<const GlyphArt> art(unsigned glyph);
  /// In ems.
  double cap_height();
  TextBar underline() const;
  TextBar strikeout() const;

 private:
  struct Face;
  std::unique_ptr<Face> face_;
};

}  // namespace fxreel
