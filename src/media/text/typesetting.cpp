#include "media/text/typesetting.hpp"

#include <fribidi.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>

#include "media/text/text_corrections.hpp"

namespace fxreel {
namespace {

/// What decides how a character is shaped. Neighbours that agree in it are shaped together.
struct RunStyle {
  Font* font = nullptr;
  Script script{};
  FriBidiLevel level = 0;  // odd levels run from right to left
  int pile = 0;            // changes where there are too many marks in a row to shape together
  bool operator==(const RunStyle&) const = default;
};

struct CharacterSpan {
  std::size_t first = 0;
  std::size_t end = 0;
};

struct LineSpan {
  CharacterSpan characters;
  bool hyphenated = false;  // it ends with a soft hyphen, which shows
  bool ends_within_word = false;
};

struct BidiLevels {
  std::vector<FriBidiLevel> by_character;
  bool right_to_left = false;
};

BidiLevels bidi_levels(std::u32string_view paragraph, TextDirection direction) {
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
  return {std::move(levels), base == FRIBIDI_PAR_RTL};
}

/// Marks that are not shaped with their base come to lie on each other, and one of each is enough.
void drop_repeated_glyphs(Typeset::Letter& letter) {
  if (letter.glyphs.size() <= most_marks_shaped) return;
  std::set<std::tuple<const GlyphArt*, double, double>> seen;
  std::erase_if(letter.glyphs, [&seen](const Typeset::Glyph& glyph) {
    return !seen.emplace(glyph.art.get(), glyph.offset.x, glyph.offset.y).second;
  });
}

class ParagraphSetter {
 public:
  ParagraphSetter(std::u32string_view text, const Typesetting& typesetting, std::size_t& letter_count)
      : text_(text), typesetting_(typesetting) {
    const BidiLevels levels = bidi_levels(text, typesetting.direction);
    right_to_left_ = levels.right_to_left;
    const auto first_own =
        static_cast<std::size_t>(std::ranges::find_if(text, is_own_script, script_of) - text.begin());
    Script script = script_of(first_own < text.size() ? text[first_own] : U' ');
    for (const std::u32string_view letter : letters_of(text)) {
      if (is_own_script(script_of(letter.front()))) script = script_of(letter.front());
      if (!is_plain_letter(letter)) typesetting.note(grapheme_clusters);
      const std::size_t start = styles_.size();
      starts_.insert(starts_.end(), letter.size(), start);
      add_styles(letter, script, levels.by_character[start]);
      // A hyphen comes with the letter before it.
      const bool follows = letter.front() == soft_hyphen && start > 0;
      const std::size_t order = follows ? orders_.back() : letter_count;
      orders_.insert(orders_.end(), letter.size(), order);
      if (!is_blank(letter.front())) ++letter_count;
    }
    divide_piles();
  }

  std::vector<LineSpan> lines() const {
    if (!typesetting_.width) return {{{0, text_.size()}}};
    if (text_.find(soft_hyphen) != std::u32string::npos) typesetting_.note(unicode_line_breaks);
    const std::vector<double> reach = reaches();
    const std::vector<bool> breaks = line_breaks_in(text_);
    std::vector<LineSpan> lines;
    for (std::size_t first = 0; first < text_.size(); first = lines.back().characters.end)
      lines.push_back(line_from(first, reach, breaks));
    return lines;
  }

  Typeset::Line line(const LineSpan& whole) {
    CharacterSpan span = whole.characters;
    Typeset::Line line{.ends_paragraph = span.end == text_.size(),
                       .ends_within_word = whole.ends_within_word,
                       .right_to_left = right_to_left_};
    if (whole.hyphenated) {
      styles_[span.end - 1] = hyphen_style(span.end - 1);
      text_[span.end - 1] = U'-';
    }
    while (span.end > span.first && is_breaking_space(text_[span.end - 1])) --span.end;
    bool gap_is_due = false;
    std::optional<std::size_t> previous;
    for (const CharacterSpan run : from_left_to_right(runs_in(span))) {
      for (const ShapedGlyph& glyph : shaped(run, span)) {
        const std::size_t start = starts_[span.first + glyph.character];
        if (previous != start) {
          line.gaps += gap_is_due ? 1 : 0;
          gap_is_due = takes_spacing(start);
          line.letters.push_back(
              {.left = line.width, .gaps = line.gaps, .spaces = line.spaces, .order = orders_[start]});
          if (text_[start] == U' ' || text_[start] == U'\u00a0') ++line.spaces;
        }
        previous = start;
        add_glyph(glyph, *styles_[run.first].font, line.letters.back());
        line.width += glyph.advance;
      }
    }
    std::erase_if(line.letters, [](const Typeset::Letter& letter) { return letter.glyphs.empty(); });
    std::ranges::for_each(line.letters, drop_repeated_glyphs);
    return line;
  }

 private:
  void add_styles(std::u32string_view letter, Script script, FriBidiLevel level) {
    const bool is_whole = typesetting_.font_for(letter) != nullptr;
    for (const std::u32string_view part : is_whole ? std::vector{letter} : parts_of_letter(letter))
      styles_.insert(styles_.end(), part.size(), {typesetting_.font_for(part), script, level});
  }

  void divide_piles() {
    std::size_t in_a_row = 0;
    int pile = 0;
    for (std::size_t i = 0; i < text_.size(); ++i) {
      in_a_row = takes_no_room(text_[i]) ? in_a_row + 1 : 0;
      if (in_a_row > most_marks_shaped) {
        in_a_row = 1;
        ++pile;
      }
      styles_[i].pile = pile;
    }
    if (pile > 0) typesetting_.note(piled_marks);
  }

  void add_glyph(const ShapedGlyph& glyph, Font& font, Typeset::Letter& letter) const {
    std::shared_ptr<const GlyphArt> art = font.art(glyph.id);
    if (art->color) typesetting_.note(color_glyphs);
    if (!art->is_blank()) letter.glyphs.push_back({std::move(art), glyph.offset + Vec2{letter.width, 0}});
    letter.width += glyph.advance;
  }

  /// As many words as fit. A word that is too long for any line is cut between letters.
  LineSpan line_from(std::size_t first, const std::vector<double>& reach,
                     const std::vector<bool>& breaks) const {
    const double room = *typesetting_.width + typesetting_.letter_spacing + 1e-9;
    std::optional<LineSpan> longest;
    for (std::size_t start = letter_after(first); start < text_.size(); start = letter_after(start)) {
      const bool hyphenated = text_[start - 1] == soft_hyphen;
      if (breaks[start] && !is_breaking_space(text_[start]) &&
          (!hyphenated || reach[start] - reach[first] + hyphen_width(start - 1) <= room))
        longest = {{first, start}, hyphenated};
      const std::size_t end = letter_after(start);
      if (is_breaking_space(text_[start]) || reach[end] - reach[first] <= room) continue;
      const bool is_plain =
          longest ? is_plain_break(part(longest->characters), part({longest->characters.end, end}))
                  : is_one_word(part({first, end}));
      if (!is_plain) typesetting_.note(unicode_line_breaks);
      return longest.value_or(LineSpan{{first, start}, false, true});
    }
    return {{first, text_.size()}};
  }

  std::size_t letter_after(std::size_t start) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(starts_, start) - starts_.begin());
  }

  std::u32string_view part(CharacterSpan span) const {
    return std::u32string_view(text_).substr(span.first, span.end - span.first);
  }

  /// For a soft hyphen that shows: the font of the letter before it, if that has a hyphen.
  RunStyle hyphen_style(std::size_t character) const {
    RunStyle style = styles_[std::max<std::size_t>(character, 1) - 1];
    if (Font* other = style.font->has(U"-") ? nullptr : typesetting_.font_for(U"-")) style.font = other;
    return style;
  }

  double hyphen_width(std::size_t character) const {
    const RunStyle style = hyphen_style(character);
    double width = takes_spacing(character) ? typesetting_.letter_spacing : 0;
    for (const ShapedGlyph& glyph : style.font->shape({U"-", 0, 1, style.script}, typesetting_.features))
      width += glyph.advance;
    return width;
  }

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
        {part(context), run.first - context.first, run.end - run.first, style.script, style.level % 2 == 1},
        typesetting_.features);
  }

  /// For each character and the end, how wide all before it would be on one line.
  std::vector<double> reaches() const {
    const CharacterSpan all{0, text_.size()};
    std::vector<double> reach(text_.size() + 1);
    for (const CharacterSpan run : runs_in(all)) {
      for (const ShapedGlyph& glyph : shaped(run, all)) reach[glyph.character + 1] += glyph.advance;
    }
    for (std::size_t start = 0; start < text_.size(); start = letter_after(start)) {
      if (takes_spacing(start) && text_[start] != soft_hyphen)
        reach[start + 1] += typesetting_.letter_spacing;
    }
    std::partial_sum(reach.begin(), reach.end(), reach.begin());
    return reach;
  }

  std::u32string text_;  // a soft hyphen turns into a hyphen when its line is set
  const Typesetting& typesetting_;
  bool right_to_left_ = false;
  std::vector<std::size_t> starts_;  // by character: where its letter starts
  std::vector<RunStyle> styles_;     // by character
  std::vector<std::size_t> orders_;  // by character
};

}  // namespace

void add_paragraph(std::u32string_view paragraph, const Typesetting& typesetting, Typeset& typeset) {
  if (paragraph.empty()) return typeset.lines.push_back({});
  ParagraphSetter setter(paragraph, typesetting, typeset.letter_count);
  for (const LineSpan span : setter.lines()) typeset.lines.push_back(setter.line(span));
}

}  // namespace fxreel
