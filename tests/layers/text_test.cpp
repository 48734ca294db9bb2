// Known answers come from DejaVu Sans, whose em has 2048 units.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/text.hpp"
#include "compose/composer.hpp"
#include "media/text/installed_fonts.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"
#include "view/picture_of.hpp"

namespace fxreel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string text_scene(std::string_view text, std::string_view keys = "", std::string_view settings = "") {
  const std::string_view font = keys.find("\"font\"") == std::string::npos ? R"("font": "DejaVu Sans",)" : "";
  return scene(fmt::format(R"({{"type": "text", "name": "it", "text": "{}", {} {}}})", text, font, keys),
               settings);
}

/// In font units, unless the keys give another size.
Vec2 text_box(std::string_view text, std::string_view keys = "") {
  return Sample(load(text_scene(text, fmt::format(R"("size": 2048, {})", keys))), 0).moment("it").box.size();
}

long line_count(std::string_view text, std::string_view keys) {
  return std::lround(text_box(text, keys).y / (1.2 * 2048));
}

/// Starting at a whole pixel.
Image left_aligned(std::string_view text, std::string_view keys = "", FrameNumber frame = 0) {
  return render(text_scene(text, fmt::format(R"("size": 40, "pin": "left", "position": [20, 0], {})", keys),
                           R"("canvas": [240, 120])"),
                frame);
}

/// The pixels that are at least half lit, y down.
Rect lit_box(const Image& image) {
  Rect box = Rect::nothing();
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      if (image.at(x, y).r >= 128) box.include(PixelRect{x, y, 1, 1}.as_rect());
    }
  }
  return box;
}

std::string dejavu_file() { return installed_font("DejaVu Sans", 400, false).value().file.string(); }

TEST(TextLayout, AdvancesKernsAndSpacesByTheFontsOwnFigures) {
  EXPECT_NEAR(text_box("H").x, 1540, 0.1);
  EXPECT_NEAR(text_box("AV", R"("features": ["-kern"])").x, 2 * 1401, 0.1);
  EXPECT_NEAR(text_box("AV").x, 2 * 1401 - 131, 0.1);
  EXPECT_NEAR(text_box("HHH", R"("letter_spacing": 100)").x, 3 * 1540 + 2 * 100, 0.1);
  EXPECT_NEAR(text_box("H\\r\\nH\\n\\nHH ", R"("line_spacing": 2)").y, (1.2 + 3 * 2) * 2048, 0.1);
  EXPECT_NEAR(text_box("H\\nHH ").x, 2 * 1540, 0.1);
}

TEST(TextLayout, FormsLigaturesUnlessLettersMustPart) {
  EXPECT_EQ(left_aligned("fi"), left_aligned("\\ufb01"));
  const Image apart = left_aligned("fi", R"("features": ["-liga"])");
  EXPECT_NE(apart, left_aligned("fi"));
  EXPECT_EQ(left_aligned("fi", R"("reveal": {"keys": [{"t": -1, "value": 0}, {"t": 0, "value": 1}]})"),
            apart);
  EXPECT_EQ(left_aligned("e\\u0301"), left_aligned("é"));
}

TEST(TextLayout, OrdersMixedDirectionsAndJoinsArabic) {
  // U+202D forces the order that is written.
  EXPECT_EQ(left_aligned("a \\u05d0\\u05d1 12 b"), left_aligned("\\u202da 12 \\u05d1\\u05d0 b"));
  EXPECT_EQ(left_aligned("(\\u05d0\\u05d1)!"), left_aligned("\\u202d!(\\u05d1\\u05d0)"));
  EXPECT_EQ(left_aligned("ab!", R"("direction": "rtl")"), left_aligned("!ab"));
  // Beh three times is its initial, medial and final form, and spacing does not tear them apart.
  EXPECT_EQ(left_aligned("\\u0628\\u0628\\u0628", R"("letter_spacing": 9)"),
            left_aligned("\\ufe91\\ufe92\\ufe90"));
}

TEST(TextLayout, WrapsAtWordsAndCutsOnlyThoseThatCannotFit) {
  constexpr int two_words = 4 * 1540 + 651;
  EXPECT_EQ(line_count("HH HH HH HH", fmt::format(R"("width": {})", two_words + 1)), 2);
  EXPECT_EQ(line_count("HH HH HH HH", fmt::format(R"("width": {})", two_words - 1)), 4);
  EXPECT_EQ(line_count("HHHHH", R"("width": 3100)"), 3);
  EXPECT_EQ(line_count("HHH", R"("width": 0)"), 3);
  EXPECT_EQ(left_aligned("one two-fold", R"("width": 180)"),
            left_aligned("one two-\\nfold", R"("width": 180)"));
  EXPECT_EQ(left_aligned("on a\\u00a0hill", R"("width": 120)"),
            left_aligned("on\\na hill", R"("width": 120)"));
}

TEST(TextLayout, AlignsLinesInItsBoxAndCentresCapitals) {
  const auto middle = [](std::string_view align) {
    return lit_box(left_aligned("H", fmt::format(R"("width": 200, "align": "{}")", align))).center();
  };
  EXPECT_EQ(middle("left"), (Vec2{35, 60}));  // an H is 30 wide
  EXPECT_EQ(middle("center"), (Vec2{120, 60}));
  EXPECT_EQ(middle("right"), (Vec2{205, 60}));
}

TEST(TextDrawing, CoversTheGlyphsAreaAndIsSharpAtAnyScale) {
  constexpr double area = 202.0 * 1493 * 100 * 100 / 2048 / 2048;  // of an I at size 100
  const auto check = [&](std::string_view keys, PixelSize size, std::string_view settings = "") {
    const Image image =
        render(load(text_scene("I", fmt::format(R"("pin": "center", {})", keys), settings), {size}));
    const double scale = size.width / 480.0;
    EXPECT_NEAR(light_in(image) / scale / scale, area, area * 0.005) << keys;
    const auto is_grey = [](Pixel pixel) { return pixel.r > 0 && pixel.r < 255; };
    EXPECT_LE(std::ranges::count_if(image.row(size.height / 2), is_grey), 4) << keys;
  };
  check(R"("size": 100)", {480, 320});
  check(R"("size": 100)", {1440, 960});
  check(R"("size": 2, "scale": 50, "rotation": 20)", {960, 640});
  check(R"("size": 25, "position": [0, 0, 207.846])", {480, 320});  // a quarter of the way from the eye
}

TEST(TextDrawing, StaysSharpUnderACamerasZoom) {
  EXPECT_LE(difference(render(text_scene("Og", R"("size": 10, "position": [240, 160])",
                                         R"("camera": {"zoom": 16})")),
                       render(text_scene("Og", R"("size": 160, "position": [240, 160])"))),
            2);
}

TEST(TextDrawing, LeavesCountersOpen) {
  const Image image = render(text_scene("O", R"("size": 200, "pin": "center")"));
  EXPECT_EQ(image.at(240, 160), black);
  EXPECT_EQ(image.at(240 + 57, 160), white);
}

TEST(TextDrawing, PutsTheOutlineOutsideAndTheShadowBehind) {
  // The stem reaches 10 pixels each way.
  constexpr auto keys = R"("size": 202.77, "pin": "center", "outline": {"color": "red", "width": 5}, )"
                        R"("shadow": {"color": "blue", "offset": [20, 0], "blur": 0}, "color": "{}")";
  const Image solid = render(text_scene("I", replace_all(keys, "{}", "white")));
  for (const auto& [x, expected] :
       {std::pair{224, black}, {226, red}, {231, white}, {248, white}, {251, red}, {256, blue}, {276, black}})
    EXPECT_EQ(solid.at(x, 160), expected) << x;
  const Image hollow = render(text_scene("I", replace_all(keys, "{}", "transparent")));
  EXPECT_EQ(hollow.at(226, 160), red);
  EXPECT_EQ(hollow.at(232, 160), black);
}

TEST(TextDrawing, ASoftShadowKeepsItsWeight) {
  const Image soft = left_aligned("ab", R"("color": "transparent", "shadow": {"color": "white", "blur": 4})");
  EXPECT_NEAR(light_in(soft), light_in(left_aligned("ab")), 3);
  EXPECT_TRUE(lit_box(soft).empty());
}

TEST(TextDrawing, OnlyASoftShadowIsACorrection) {
  EXPECT_THAT(load(text_scene("ab", R"("shadow": {})")).corrections, ElementsAre("blur-edges"));
  EXPECT_THAT(load(text_scene("ab", R"("shadow": {"blur": 0}, "outline": {})")).corrections,
              testing::IsEmpty());
}

TEST(TextDrawing, RevealsLettersInReadingOrderWithoutMovingAny) {
  EXPECT_EQ(left_aligned("HI HI", R"("reveal": 0.75)"), left_aligned("HI H"));
  EXPECT_EQ(light_in(left_aligned("HI HI", R"("reveal": 0, "reveal_fade": 3)")), 0);
  EXPECT_EQ(lit_box(left_aligned("\\u05d0\\u05d1", R"("reveal": 0.5)")).max.x,
            lit_box(left_aligned("\\u05d0\\u05d1")).max.x);
  // Of three letters that fade two at a time, half way: whole, half and none.
  EXPECT_NEAR(light_in(left_aligned("III", R"("reveal": 0.5, "reveal_fade": 2)")),
              1.5 * light_in(left_aligned("I")), 2);
}

TEST(TextDrawing, RasterisesATitleAtRestOnce) {
  const LoadedScene loaded = load(text_scene(
      "Hold", R"("pin": "center", "opacity": {"keys": [{"t": 0, "value": 1}, {"t": 1, "value": 0}]})"));
  Composer composer;
  const auto mask_at = [&](Seconds time) {
    const Plan plan =
        composer.plan({{480, 320}, {{picture_of(Sample(loaded, time).world(), time, {480, 320})}}});
    const auto draw = std::ranges::find_if(
        plan.passes, [](const Pass& pass) { return std::holds_alternative<DrawPass>(pass); });
    return std::get<std::shared_ptr<const Mask>>(std::get<DrawPass>(*draw).paint.inputs.at(0).source);
  };
  const std::shared_ptr<const Mask> first = mask_at(0.1);
  EXPECT_EQ(mask_at(0.2), first);
}

TEST(TextFonts, TakesAFamilysFacesOrMakesThem) {
  EXPECT_NEAR(text_box("H", R"("weight": 700)").x, 1714, 0.1);
  const std::string file = fmt::format(R"("font": "{}")", dejavu_file());
  const Image regular = left_aligned("I", file);
  EXPECT_EQ(regular, left_aligned("I", R"("font": "dejavusans")"));
  EXPECT_NEAR(light_in(left_aligned("I", file + R"(, "weight": 700)")) / light_in(regular), 1.34, 0.03);
  EXPECT_NEAR(lit_box(left_aligned("I", file + R"(, "italic": true)")).size().x, 4 + 0.2 * 29, 1);
}

TEST(TextFonts, DrawsPostScriptCurvesThatOverlapTrueTypeOnes) {
  if (!installed_font("Cantarell", 400, false)) GTEST_SKIP() << "this host lacks the font Cantarell";
  const Image ring = render(text_scene("O", R"("font": "Cantarell", "size": 200, "pin": "center")"));
  EXPECT_EQ(ring.at(240, 160), black);
  EXPECT_NEAR(lit_box(ring).size().y, 143, 4);
  // The full block is DejaVu's, and the spacing lays it over the letter, which must leave no hole in it.
  const Image both = render(
      text_scene("o\\u2588", R"("font": "Cantarell", "size": 200, "pin": "center", "letter_spacing": -120)"));
  for (int x = 190; x < 290; ++x) EXPECT_EQ(both.at(x, 180), white) << x;
}

TEST(TextFonts, FallsBackLetterByLetter) {
  constexpr auto snowman = "\\u2603";  // which Manrope lacks
  EXPECT_NEAR(text_box(snowman, R"("font": "Manrope")").x, text_box(snowman).x, 0.1);
  EXPECT_NEAR(text_box(snowman, R"("font": "Manrope", "fallback": ["monospace"])").x, 1233, 0.1);
  EXPECT_THAT(messages_for(scene(R"({"type": "text", "text": "Déjà\tvu \u200b\u2603"})")),
              testing::IsEmpty());
}

TEST(TextFonts, NamesWhatIsMissing) {
  EXPECT_THAT(messages_for(text_scene("a\\u0378b\\u0378\\u0007")),
              ElementsAre(testing::AllOf(
                  testing::StartsWith("scene.json:1:"),
                  HasSubstr("error: layers[0].text: no font has \"\u0378\" (U+0378) or U+0007;"))));
  EXPECT_THAT(
      messages_for(text_scene("a", R"("font": "DejaVu Snas")")),
      ElementsAre(HasSubstr(
          R"(layers[0].font: no font family "DejaVu Snas" is installed; did you mean "DejaVu Sans"?)")));
  EXPECT_THAT(messages_for(text_scene("a", R"("fallback": ["Nowhere", "gone.TTF"])")),
              ElementsAre(HasSubstr("warning: layers[0].fallback[0]: no font family"),
                          HasSubstr("error: layers[0].fallback[1]: cannot read")));
  EXPECT_THAT(messages_for(text_scene("a", R"("features": ["small caps"])")),
              ElementsAre(HasSubstr("is not a feature")));
  EXPECT_THAT(messages_for(text_scene(std::string(20'001, 'a'))),
              ElementsAre(HasSubstr("the limit is 20000")));
}

TEST(TextFonts, RefusesADamagedFile) {
  const Scratch scratch;
  for (const std::string& bytes : {std::string("not a font"), contents_of(dejavu_file()).substr(0, 5000)}) {
    EXPECT_THAT(
        messages_for(text_scene("a", fmt::format(R"("font": "{}")", scratch.write("bad.ttf", bytes)))),
        ElementsAre(HasSubstr("bad.ttf: it is not a TrueType")));
  }
}

TEST(TextFonts, TakesAWholeNumberAsItsText) {
  EXPECT_EQ(Sample(load(text_scene("a"), {.set = {"it.text=2048"}}), 0).hash(),
            Sample(load(text_scene("2048")), 0).hash());
}

TEST(TextFonts, AManifestNamesThemWhereverTheSceneLies) {
  const Scratch scratch;
  const std::string text = text_scene("a\\u05d0", R"("font": "Mé fonts\\own.ttf")",
                                      R"("canvas": [32, 32], "test": {"times": [0]})");
  for (const std::string folder : {"a", "b/c/d"}) {
    scratch.write(folder + "/s.json", text);
    scratch.write(folder + "/Mé fonts/own.ttf",
                  contents_of(installed_font("Manrope", 400, false).value().file));
    run_ok(scratch, fmt::format("cd {} && fxreel test s.json --golden golden --update", folder));
  }
  const std::string manifest = scratch.read("a/golden/s/manifest.json");
  EXPECT_THAT(manifest, HasSubstr("\"the font DejaVuSans.ttf\""));
  EXPECT_THAT(manifest, HasSubstr("\"Mé fonts/own.ttf\""));
  EXPECT_EQ(manifest, scratch.read("b/c/d/golden/s/manifest.json"));
}

}  // namespace
}  // namespace fxreel::test
