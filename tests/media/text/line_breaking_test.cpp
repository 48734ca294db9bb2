#include <fmt/format.h>
#include <gmock/gmock.h>

#include "media/text/characters.hpp"
#include "media/text/installed_fonts.hpp"
#include "media/text/typesetting.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

/// With a bar wherever a line may end.
std::string with_breaks(std::u32string_view text) {
  const std::vector<bool> breaks = line_breaks_in(text);
  std::string shown;
  for (std::size_t i = 0; i < text.size(); ++i) shown += (breaks[i] ? "|" : "") + utf8_of(text.substr(i, 1));
  return shown;
}

std::string paragraph_scene(std::string_view text, std::string_view keys) {
  return scene(
      fmt::format(
          R"({{"type": "text", "text": "{}", "font": "DejaVu Sans", "size": 24, "pin": "center", {}}})", text,
          keys),
      R"("canvas": [200, 120])");
}

Image paragraph(std::string_view text, std::string_view keys = R"("width": 170)") {
  return render(paragraph_scene(text, keys));
}

Corrections corrections_of_text(std::string_view text, std::string_view keys = R"("width": 170)") {
  return load(paragraph_scene(text, keys)).corrections;
}

TEST(LineBreaks, FollowUnicode) {
  EXPECT_EQ(with_breaks(U"and/or 3/4 -5 well-known a\u00a0b"), "and/|or |3/4 |-5 |well-|known |a\u00a0b");
  EXPECT_EQ(with_breaks(U"「日本」。ジャー"), "「日|本」。|ジャー");
  EXPECT_EQ(with_breaks(U"สวัสดีชาวโลก"), "สวัสดี|ชาว|โลก");
  EXPECT_EQ(with_breaks(U"🇯🇵🇫🇷👍🏽"), "🇯🇵|🇫🇷|👍🏽");
  EXPECT_EQ(paragraph("Windows/Linux"), paragraph("Windows/\\nLinux"));
}

TEST(LineBreaks, ShowASoftHyphenOnlyWhereALineEndsAtIt) {
  constexpr auto word = "Donau\u00addampf\u00adschiff\u00adfahrt";
  EXPECT_EQ(paragraph(word), paragraph("Donaudampf-\\nschifffahrt"));
  EXPECT_EQ(paragraph("Do\u00adnau\u00ad"), paragraph("Donau"));
  EXPECT_EQ(paragraph("Donaudampf\u00ad schiff"), paragraph("Donaudampf\\nschiff"));
  // "Donaudampf" would fit, but not with its hyphen.
  EXPECT_EQ(paragraph(word, R"("width": 158)"),
            paragraph("Donau-\\ndampfschiff-\\nfahrt", R"("width": 158)"));
  // The hyphen comes with the letter before it.
  EXPECT_EQ(paragraph("HHHHHH\u00adHHHHHH", R"("width": 170, "reveal": 0.5)"), paragraph("HHHHHH-\\n"));
}

TEST(LineBreaks, AreACorrectionOnlyWhereTheyMayHaveMoved) {
  for (const char* text :
       {R"(The well-known fox, \"Red\" (or 42), naps all day. Déjà vu!)", "and/or", "Donaudampfschifffahrt"})
    EXPECT_THAT(corrections_of_text(text), IsEmpty()) << text;
  EXPECT_THAT(corrections_of_text("Windows/Linux\u00ad", ""), IsEmpty());
  for (const char* text : {"Windows/Linux", "Donaudampf\u00adschiff", "Donau -dampfschiff"})
    EXPECT_THAT(corrections_of_text(text), ElementsAre("unicode-line-breaks")) << text;
  EXPECT_THAT(corrections_of_text("cafe\u0301"), ElementsAre("composed-text"));
  EXPECT_THAT(corrections_of_text("a\u200cb"), ElementsAre("grapheme-clusters"));
}

TEST(Letters, AreGraphemeClusters) {
  for (const std::u32string_view letter :
       {U"q\u0323\u0301", U"\u1112\u1161\u11ab", U"🇯🇵", U"👩🏽\u200d🚀", U"น้ำ"})
    EXPECT_EQ(letters_of(letter).size(), 1) << utf8_of(letter);
}

TEST(Letters, KeepOnlyThoseOfAPileOfMarksThatShow) {
  Font font(std::make_shared<const std::string>(
                contents_of(installed_font("DejaVu Sans", 400, false).value().file)),
            0, {});
  Corrections noted;
  Typeset typeset;
  add_paragraph(U"q" + std::u32string(19'000, U'\u0301') + U"b",
                {.font_for = [&](std::u32string_view) { return &font; },
                 .note = [&](Correction correction) { noted.emplace(correction.name); }},
                typeset);
  ASSERT_EQ(typeset.lines.at(0).letters.size(), 2);
  EXPECT_LE(typeset.lines[0].letters[0].glyphs.size(), 2 * most_marks_shaped + 1);
  EXPECT_THAT(noted, Contains("piled-marks"));
}

TEST(Justification, WidensTheSpacesOfAllLinesButTheLast) {
  const Image justified = paragraph("HHH HHH HHH HH", R"("width": 170, "align": "justify")");
  const auto edge = [](const char* text, const char* align) {
    return paragraph(text, fmt::format(R"("width": 170, "align": "{}")", align));
  };
  const Image left = edge("HHH\\nHHH HH", "left");
  const Image right = edge("HHH\\n", "right");
  Image both = left;
  for (std::size_t i = 0; i < both.pixels().size(); ++i) {
    if (right.pixels()[i] != black) both.pixels()[i] = right.pixels()[i];
  }
  EXPECT_LE(difference(justified, both), 1);
}

TEST(TextBars, RunUnderAndThroughTheWholeLine) {
  const auto bar = [](const char* key) {
    const Image image = paragraph(". .", fmt::format(R"("scale": 5, "{}": true)", key));
    Rect lit = Rect::nothing();
    for (int y = 0; y < image.height(); ++y) {
      if (image.at(100, y).r > 127) lit.include(PixelRect{100, y, 1, 1}.as_rect());
    }
    return lit;
  };
  constexpr double baseline = 60 + 120 * 0.729 / 2;
  EXPECT_NEAR(bar("underline").center().y, baseline + 7, 4);
  EXPECT_NEAR(bar("strikeout").center().y, baseline - 28, 4);
  EXPECT_NEAR(bar("strikeout").size().y, 6, 1);
}

}  // namespace
}  // namespace fxreel::test
