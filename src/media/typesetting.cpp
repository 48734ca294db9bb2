#include "media/typesetting.hpp"

#include <fribidi.h>

#include <algorithm>
#include <numeric>

namespace fxreel {
namespace {

/// What decides how a character is shaped. Neighbours that agree in it are shaped together.
struct RunStyle {
  Font* font = nullptr;
  Script script{};
  FriBidiLevel level = 0;  // odd levels run from right to left
  bool operator==(const RunStyle&) const = default;
};

struct CharacterSpan {
  std::size_t first = 0;
  std::size_t end = 0;
};

std::vector<FriBidiLevel> bidi_levels(std::u32string_view paragraph, TextDirection direction) {
  const std::vector<FriBidiChar> text(paragraph.begin(), paragraph.end());
  const auto length = static_cast<FriBidiStrIndex>(text.size());
  std::vector<FriBidiCharType> types(text.size());
  std::vector<FriBidiBracketType> brackets(text.size());
  std::vector<FriBidiLevel> levels(text.size());
  fribidi_get_bidi_types(text.data(), length, types.data());
  fribidi_get_bracket_types(text.data(), length, types.data(), brackets.data());
  FriBidiParType base = FRIBIDI_PAR_ON;
  if (direction == TextDirection::left_to_right) base = FRIBIDI_PAR_LTR;
  if (direction == TextDirection::right_to_left) base = FRIBIDI_PAR_RTL;
  if (fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), length, &base, levels.data()) == 0)
    throw std::bad_alloc();
  return levels;
}

class ParagraphSetter {
 public:
  ParagraphSetter(std::u32string_view text, const Typesetting& typesetting, std::size_t& letter_count)
      : text_(text), typesetting_(typesetting) {
    const std::vector<FriBidiLevel> levels = bidi_levels(text, typesetting.direction);
    const auto first_own =
        static_cast<std::size_t>(std::ranges::find_if(text, is_own_script, script_of) - text.begin());
    Script script = script_of(first_own < text.size() ? text[first_own] : U' ');
    for (const std::u32string_view letter : letters_of(text)) {
      if (is_own_script(script_of(letter.front()))) script = script_of(letter.front());
      starts_.push_back(styles_.size());
      const RunStyle style{&typesetting.font_for(letter), script, levels[styles_.size()]};
      styles_.insert(styles_.end(), letter.size(), style);
      orders_.insert(orders_.end(), letter.size(), letter_count);
      if (!is_blank(letter.front())) ++letter_count;
    }
  }

  /// Each takes as many words as fit. A word that is too long for any line is cut between letters.
  std::vector<CharacterSpan> lines() const {
    if (!typesetting_.width) return {{0, text_.size()}};
    const std::vector<double> reach = reaches();
    const double room = *typesetting_.width + typesetting_.letter_spacing + 1e-9;
    std::vector<CharacterSpan> lines;
    std::size_t first = 0;
    std::size_t last_break = 0;
    for (std::size_t i = 1; i < starts_.size(); ++i) {
      const std::size_t start = starts_[i];
      if (may_break_between(text_[starts_[i - 1]], text_[start])) last_break = start;
      if (is_breaking_space(text_[start])) continue;
      const std::size_t end = i + 1 < starts_.size() ? starts_[i + 1] : text_.size();
      while (first < start && reach[end] - reach[first] > room) {
        lines.push_back({first, last_break > first ? last_break : start});
        first = lines.back().end;
      }
    }
    lines.push_back({first, text_.size()});
    return lines;
  }

  Typeset::Line line(CharacterSpan span) const {
    while (span.end > span.first && is_breaking_space(text_[span.end - 1])) --span.end;
    Typeset::Line line;
    bool gap_is_due = false;
    for (const CharacterSpan run : from_left_to_right(runs_in(span))) {
      std::optional<std::size_t> previous;
      for (const ShapedGlyph& glyph : shaped(run, span)) {
        const std::size_t character = span.first + glyph.character;
        if (previous != character) {
          line.gaps += gap_is_due ? 1 : 0;
          gap_is_due = takes_spacing(character);
          line.letters.push_back({.left = line.width, .gaps = line.gaps, .order = orders_[character]});
        }
        previous = character;
        Typeset::Letter& letter = line.letters.back();
        auto outline = styles_[run.first].font->outline(glyph.id);
        if (!outline->contours.empty())
          letter.glyphs.push_back({std::move(outline), glyph.offset + Vec2{letter.width, 0}});
        letter.width += glyph.advance;
        line.width += glyph.advance;
      }
    }
    std::erase_if(line.letters, [](const Typeset::Letter& letter) { return letter.glyphs.empty(); });
    return line;
  }

 private:
  bool takes_spacing(std::size_t character) const {
    return !is_joined(styles_[character].script) || is_blank(text_[character]);
  }

  std::vector<CharacterSpan> runs_in(CharacterSpan span) const {
    std::vector<CharacterSpan> runs;
    for (std::size_t i = span.first; i < span.end; ++i) {
      if (i == span.first || styles_[i] != styles_[i - 1]) runs.push_back({i, i});
      ++runs.back().end;
    }
    return runs;
  }

  /// Rule L2 of the Unicode bidirectional algorithm.
  std::vector<CharacterSpan> from_left_to_right(std::vector<CharacterSpan> runs) const {
    int highest = 0;
    for (const CharacterSpan run : runs) highest = std::max<int>(highest, styles_[run.first].level);
    for (int level = highest; level > 0; --level) {
      const auto is_within = [&](CharacterSpan run) { return styles_[run.first].level >= level; };
      for (auto end = runs.begin(); end != runs.end();) {
        const auto first = std::find_if(end, runs.end(), is_within);
        end = std::find_if_not(first, runs.end(), is_within);
        std::reverse(first, end);
      }
    }
    return runs;
  }

  /// The glyphs count their characters from the start of the context.
  std::vector<ShapedGlyph> shaped(CharacterSpan run, CharacterSpan context) const {
    const RunStyle& style = styles_[run.first];
    return style.font->shape(
        {text_.substr(context.first, context.end - context.first), run.first - context.first,
         run.end - run.first, style.script, style.level % 2 == 1},
        typesetting_.features);
  }

  /// For each character and the end, how wide all before it would be on one line.
  std::vector<double> reaches() const {
    const CharacterSpan all{0, text_.size()};
    std::vector<double> reach(text_.size() + 1);
    for (const CharacterSpan run : runs_in(all)) {
      for (const ShapedGlyph& glyph : shaped(run, all)) reach[glyph.character + 1] += glyph.advance;
    }
    for (const std::size_t start : starts_)
      reach[start + 1] += takes_spacing(start) ? typesetting_.letter_spacing : 0;
    std::partial_sum(reach.begin(), reach.end(), reach.begin());
    return reach;
  }

  std::u32string_view text_;
  const Typesetting& typesetting_;
  std::vector<std::size_t> starts_;  // of the letters
  std::vector<RunStyle> styles_;     // by character
  std::vector<std::size_t> orders_;  // by character
};

}  // namespace

void add_paragraph(std::u32string_view paragraph, const Typesetting& typesetting, Typeset& typeset) {
  if (paragraph.empty()) return typeset.lines.push_back({});
  const ParagraphSetter setter(paragraph, typesetting, typeset.letter_count);
  for (const CharacterSpan span : setter.lines()) typeset.lines.push_back(setter.line(span));
}

}  // namespace fxreel
