// Colour glyphs. Known answers come from Noto Color Emoji's bitmaps, and from DejaVu Sans with tables added.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numbers>

#include "support/color_font.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string emoji_scene(std::string_view text, std::string_view keys = "") {
  return scene(
      fmt::format(R"({{"type": "text", "name": "it", "text": "{}", "size": 100, "pin": "center", {}}})", text,
                  keys),
      R"("canvas": [300, 160])");
}

Image emoji(std::string_view text, std::string_view keys = "") { return render(emoji_scene(text, keys)); }

double emoji_width(std::string_view text) {
  return Sample(load(emoji_scene(text)), 0).moment("it").box.size().x;
}

long colorful_pixels(const Image& image) {
  return std::ranges::count_if(image.pixels(), [](Pixel pixel) {
    return std::max({pixel.r, pixel.g, pixel.b}) - std::min({pixel.r, pixel.g, pixel.b}) > 60;
  });
}

long pixels_of(const Image& image, Pixel color) { return std::ranges::count(image.pixels(), color); }

TEST(Emoji, AreDrawnInTheirOwnColoursOnTheLine) {
  const Image circle = emoji("🔵", R"("color": "red")");
  EXPECT_GT(circle.at(150, 80).b, 180);
  EXPECT_LT(circle.at(150, 80).r, 60);
  EXPECT_NEAR(static_cast<double>(colorful_pixels(circle)), 3.14 * 55 * 55, 800);
  EXPECT_NEAR(emoji_width("🔵"), 124.5, 1);
  // Its point is up.
  EXPECT_EQ(emoji("🔺").at(135, 65), black);
  EXPECT_NE(emoji("🔺").at(135, 90), black);
}

TEST(Emoji, JoinIntoOneLetter) {
  for (const char* sequence :
       {"👩\u200d🚀", "👨\u200d👩\u200d👧", "👍🏽", "🇯🇵", "1\ufe0f\u20e3", "🏳\ufe0f\u200d🌈",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"}) {
    EXPECT_NEAR(emoji_width(sequence), emoji_width("🔵"), 0.01) << sequence;
    const std::string twice = std::string(sequence) + sequence;
    EXPECT_EQ(emoji(twice, R"("reveal": 0.5, "width": 280, "align": "left")"),
              emoji(sequence, R"("width": 280, "align": "left")"))
        << sequence;
  }
  EXPECT_NE(emoji("👍🏽"), emoji("👍"));
  EXPECT_NEAR(emoji_width("\u0628👩\u200d🚀"), emoji_width("\u0628") + emoji_width("🔵"), 0.01);
}

TEST(Emoji, FollowTheirPresentation) {
  constexpr auto dejavu = R"("font": "DejaVu Sans")";  // which has each of these as an outline
  for (const char* text : {"😀", "❤\ufe0f", "⚡"})
    EXPECT_GT(colorful_pixels(emoji(text, dejavu)), 1000) << text;
  for (const char* text : {"😀\ufe0e", "❤", "#1©"}) {
    EXPECT_EQ(colorful_pixels(emoji(text, dejavu)), 0) << text;
    EXPECT_GT(light_in(emoji(text, dejavu)), 500) << text;
  }
  EXPECT_EQ(emoji("😀", R"("fallback": ["DejaVu Sans"])"), emoji("😀\ufe0e"));
  EXPECT_GT(colorful_pixels(emoji("❤", R"("font": "Noto Color Emoji")")), 1000);
}

TEST(Emoji, AreDrawnApartWhereNoFontHasTheirWholeLetter) {
  EXPECT_NEAR(emoji_width("a🏽"), emoji_width("a") + emoji_width("🏽"), 0.01);
}

TEST(Emoji, TakeTheTextsOpacityAndReveal) {
  const double whole = light_in(emoji("🔥"));
  for (const char* keys :
       {R"("opacity": 0.5)", R"("color": "#00ff0080")", R"("reveal": 0.5, "reveal_fade": 1)"})
    EXPECT_NEAR(light_in(emoji("🔥", keys)), whole / 2, whole / 100) << keys;
  // Half way, it has a quarter of its way to go.
  EXPECT_NEAR(light_in(emoji("🔥", R"("reveal": 0.5, "reveal_fade": 1, "reveal_scale": 0.2)")),
              whole / 2 * 0.8 * 0.8, whole / 100);
}

TEST(Emoji, TakeAnOutlineAndAShadowFromTheirSilhouette) {
  const auto area = static_cast<double>(colorful_pixels(emoji("🔵")));
  const double radius = std::sqrt(area / std::numbers::pi);
  const Image outlined = emoji("🔵", R"("outline": {"color": "lime", "width": 10})");
  EXPECT_NEAR(static_cast<double>(pixels_of(outlined, green)), 2 * 3.1416 * (radius + 5) * 9, 400);
  EXPECT_EQ(outlined.at(150, 80), emoji("🔵").at(150, 80));
  EXPECT_EQ(emoji("🔵", R"("color": "transparent", "outline": {"color": "lime"})").at(150, 80), black);
  const Image shadow = emoji("🔵", R"("color": "transparent", "shadow": {"color": "red", "blur": 0})");
  EXPECT_NEAR(light_in(shadow), area, area / 30);
  // A ring's hole stays open, and a letter that overlaps the ring cuts none.
  EXPECT_EQ(emoji("⭕", R"("shadow": {"color": "red", "blur": 0})").at(150, 80), black);
  EXPECT_EQ(emoji("🔵\u2588",
                  R"("letter_spacing": -100, "color": "transparent", "shadow": {"color": "red", "blur": 0})")
                .at(160, 80),
            red);
}

TEST(Emoji, AreACorrectionOnlyInColour) {
  EXPECT_THAT(load(emoji_scene("😀")).corrections, ElementsAre("color-glyphs"));
  EXPECT_THAT(load(emoji_scene("❤ 1")).corrections, IsEmpty());
}

class ColrFonts : public testing::Test {
 protected:
  std::string font_key(const std::string& colr) const {
    return fmt::format(R"("font": "{}", "color": "lime", "scale": 2)",
                       scratch.write("color.ttf", color_font(colr)));
  }
  /// The I's stem reaches 10 pixels each way from x = 150, and 73 from y = 80.
  Image painted(const std::string& paint) const { return emoji("I", font_key(colr_with_paint(paint))); }

  /// A paint's format and the offset of its first part.
  static std::string head(int format, int offset) { return font_words({format << 8, offset}); }
  static std::string in_stem(const std::string& paint) { return head(10, 6) + font_words({glyph_i}) + paint; }
  static std::string solid(int color) { return '\2' + font_words({color, 0x4000}); }
  static std::string red_to_blue() { return '\0' + font_words({2, 0, 0, 0x4000, 0x4000, 1, 0x4000}); }

  Scratch scratch;
};

TEST_F(ColrFonts, StackLayersAndLeaveSomeToTheTextsColour) {
  const std::string colr = font_words({0, 1, 0, 14, 0, 20, 2, glyph_h, 0, 2, glyph_o, 1, glyph_i, 0xffff});
  const Image image = emoji("H", font_key(colr));
  EXPECT_EQ(image.at(104, 80), green);  // the I, over the O
  EXPECT_EQ(image.at(212, 80), blue);
  EXPECT_EQ(image.at(150, 80), black);
  EXPECT_THAT(load(emoji_scene("H", font_key(colr))).corrections, Contains("color-glyphs"));
  EXPECT_THAT(load(emoji_scene("a", font_key(colr))).corrections, IsEmpty());
}

TEST_F(ColrFonts, PaintGradients) {
  const Image linear = painted(in_stem(head(4, 16) + font_words({0, 0, 0, 1493, 100, 0}) + red_to_blue()));
  EXPECT_LE(difference(linear.at(150, 150), red), 10);
  EXPECT_LE(difference(linear.at(150, 80), {128, 0, 128, 255}), 4);
  EXPECT_LE(difference(linear.at(150, 9), blue), 10);
  const Image radial =
      painted(in_stem(head(6, 16) + font_words({302, 746, 100, 302, 746, 500}) + red_to_blue()));
  EXPECT_EQ(radial.at(150, 80), red);
  EXPECT_EQ(radial.at(150, 20), blue);
  const Image sweep = painted(in_stem(head(8, 12) + font_words({302, 746, -0x4000, 0x4000}) + red_to_blue()));
  EXPECT_LE(difference(sweep.at(150, 20), {191, 0, 64, 255}), 4);
  EXPECT_LE(difference(sweep.at(150, 140), {64, 0, 191, 255}), 4);
}

TEST_F(ColrFonts, TransformAndComposePaints) {
  const std::string stem = in_stem(solid(0));
  const Image turned = painted(head(26, 10) + font_words({0x1000, 302, 746}) + stem);  // by 45 degrees
  EXPECT_EQ(turned.at(120, 50), red);
  EXPECT_EQ(turned.at(180, 50), black);
  const Image moved = painted(head(14, 8) + font_words({1024, 0}) + stem);
  EXPECT_EQ(moved.at(250, 80), red);
  // Blue, only where the backdrop is.
  const Image within = painted(head(32, 8) + font_words({5 << 8, 13}) + solid(1) + stem);
  EXPECT_EQ(within.at(150, 80), blue);
  EXPECT_EQ(within.at(170, 80), black);
}

TEST_F(ColrFonts, StaySharpWhenLarge) {
  const Image image =
      render(load(emoji_scene("I", font_key(colr_with_paint(in_stem(solid(0))))), {PixelSize{1200, 640}}));
  EXPECT_EQ(image.at(600, 320), red);
  EXPECT_LE(std::ranges::count_if(image.row(320), [](Pixel pixel) { return pixel.r > 10 && pixel.r < 245; }),
            4);
}

TEST_F(ColrFonts, RefuseAPaintThatLeadsToItselfOrNowhere) {
  EXPECT_THAT(messages_for(emoji_scene("I", font_key(colr_with_paint(head(14, 9999) + font_words({0, 0}))))),
              ElementsAre(HasSubstr("its table of colour glyphs is damaged")));
  EXPECT_THAT(messages_for(emoji_scene("I", font_key(colr_with_paint('\13' + font_words({glyph_i}))))),
              ElementsAre(HasSubstr("the colours of its glyph 44 are damaged")));
}

}  // namespace
}  // namespace fxreel::test
