// The same words in either of Unicode's spellings, and file names from Windows and macOS.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "media/text/installed_fonts.hpp"
#include "support/import_files.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr auto cafe_nfc = "caf\u00e9";
constexpr auto cafe_nfd = "cafe\u0301";

/// With one spelling for each @, and another for each $.
std::string spelt(const std::string& text, const char* first, const char* second = "") {
  return replace_all(replace_all(text, "@", first), "$", second);
}

std::string image_scene(std::string_view file) {
  return scene(fmt::format(R"({{"type": "image", "file": "{}", "size": "frame"}})", file),
               R"("canvas": [4, 4])");
}

Pixel color_named(const Scratch& scratch, std::string_view file) {
  return render(load_file(scratch.write("s.json", image_scene(file)))).at(2, 2);
}

TEST(Spelling, ComposesAndOrdersMarks) {
  EXPECT_EQ(composed(cafe_nfd), cafe_nfc);
  EXPECT_EQ(composed("\u1112\u1161\u11ab"), "\ud55c");
  EXPECT_EQ(composed("e\u0302\u0323"), "\u1ec7");
  EXPECT_EQ(composed("caf\xE9"), "caf\xE9");
  EXPECT_EQ(caseless("ΣΟΦΌΣ É"), caseless("σοφο\u0301ς e\u0301"));
  EXPECT_NE(caseless("cafe"), caseless(cafe_nfc));
}

TEST(Spelling, OrdersAnyNumberOfMarks) {
  std::string mixed;
  std::string below;
  std::string above;
  for (int i = 0; i < 200'000; ++i) {
    mixed += "\u0301\u0323";
    below += "\u0323";
    above += "\u0301";
  }
  EXPECT_TRUE(composed("q" + mixed) == "q" + below + above);
}

TEST(Spelling, DecodesStrictly) {
  using namespace std::string_view_literals;
  EXPECT_EQ(as_utf8("\xFF\xFE\x3D\xD8\x25\xDD"), "🔥");
  EXPECT_EQ(as_utf8("\xFE\xFF\0a"sv), "a");
  EXPECT_EQ(as_utf8("\xFF\xFE"), "");
  EXPECT_EQ(as_utf8("\xFF\xFE\x3D\xD8"), std::nullopt);
  EXPECT_EQ(as_utf8("\xFF\xFEz"), std::nullopt);
  EXPECT_TRUE(characters_of("é🔥") == U"é🔥");
  EXPECT_TRUE(characters_of("") == U"");
  EXPECT_FALSE(characters_of("caf\xE9"));
  EXPECT_EQ(valid_utf8("caf\xE9!"), "caf\ufffd!");
}

TEST(SpeltNames, GiveTheSameRandomnessReferencesAndHashes) {
  const std::string text = scene(
      R"({"type": "points", "name": "@", "count": 9}, {"type": "text", "text": "@"},
         {"type": "circle", "name": "o@"})",
      R"("camera": {"follow": "o$"}, "variants": {"@": {"$.count": 30}})");
  const auto loaded = [&](const char* first, const char* second) {
    return load(spelt(text, first, second), {.set = {spelt("@.size=9", second)}, .variants = {cafe_nfc}});
  };
  const LoadedScene plain = loaded(cafe_nfc, cafe_nfc);
  for (const LoadedScene& other :
       {loaded(cafe_nfd, cafe_nfd), loaded(cafe_nfd, cafe_nfc), loaded(cafe_nfc, cafe_nfd)}) {
    EXPECT_EQ(Sample(other, 1).hash(), Sample(plain, 1).hash());
    EXPECT_EQ(render(other, 9), render(plain, 9));
  }
}

TEST(SpeltNames, MatchOnTheCommandLineAndInShots) {
  const Scratch scratch;
  const std::string text = R"({"shots": [{"name": "@", "variants": ["x$"], "scene": {"duration": 2,
      "layers": [{"type": "points", "name": "@"}], "variants": {"x@": {"$.count": 7}, "@": {"seed": 3}}}}]})";
  const auto state = [&](const char* first, const char* second) {
    scratch.write("s.json", spelt(text, first, second));
    return run_ok(scratch,
                  spelt("fxreel inspect s.json --time 1 --json --variant @ --set @.@.size=9", second));
  };
  EXPECT_EQ(state(cafe_nfd, cafe_nfc), state(cafe_nfc, cafe_nfc));
  EXPECT_EQ(state(cafe_nfc, cafe_nfd), state(cafe_nfc, cafe_nfc));
}

TEST(SpeltNames, LeaveACopyItsComments) {
  const Scratch scratch;
  scratch.write(spelt("@.png", cafe_nfd), Image({4, 4}, blue));
  const std::string text = "// mine\n" + image_scene(spelt("@.png", cafe_nfd));
  scratch.write("s.json", text);
  EXPECT_EQ(run_ok(scratch, "fxreel new s.json"), text);
}

TEST(SpeltNames, ClashWhenOnlyTheirSpellingDiffers) {
  const std::string layers = R"({"type": "points", "name": "@"}, {"type": "points", "name": "$"})";
  EXPECT_THAT(messages_for(scene(spelt(layers, cafe_nfc, cafe_nfd))),
              ElementsAre(HasSubstr("layers[1].name")));
}

TEST(SpeltNames, AreACorrectionOnlyWhereTheyWereNotComposed) {
  const std::string text = scene(R"({"type": "points", "name": "@"})", R"("description": "$")");
  EXPECT_THAT(load(spelt(text, cafe_nfc, cafe_nfd)).corrections, IsEmpty());
  EXPECT_THAT(load(spelt(text, cafe_nfd, cafe_nfc)).corrections, ElementsAre("composed-names"));
  EXPECT_THAT(load(spelt(text, "a"), {.set = {spelt("a.name=@", cafe_nfd)}}).corrections,
              ElementsAre("composed-names"));
}

TEST(FileNames, OpenTheOnlyFileThatDiffersInCaseOrSpelling) {
  const Scratch scratch;
  scratch.write(spelt("Art/Ü/@.PNG", cafe_nfd), Image({4, 4}, blue));
  scratch.write("art/other.png", Image({4, 4}, red));  // a second folder of that name, without the file
  for (const char* name : {"art/ü/café.png", "ART/U\u0308/CAFÉ.png", R"(.\\art\\..\\aRt\\ü\\café.png)"})
    EXPECT_EQ(color_named(scratch, name), blue) << name;
}

TEST(FileNames, TakeTheExactFileAndElseNameAllThatMatch) {
  const Scratch scratch;
  scratch.write(spelt("@.png", cafe_nfc), Image({4, 4}, red));
  scratch.write(spelt("@.png", cafe_nfd), Image({4, 4}, blue));
  EXPECT_EQ(color_named(scratch, spelt("@.png", cafe_nfc)), red);
  EXPECT_EQ(color_named(scratch, spelt("@.png", cafe_nfd)), blue);
  scratch.write("s.json", image_scene("Café.png"));
  const Finished refused = run(scratch, "fxreel validate s.json");
  EXPECT_EQ(refused.code, 3);
  EXPECT_THAT(refused.err, AllOf(HasSubstr("layers[0].file"),
                                 HasSubstr(spelt("could mean @.png or $.png", cafe_nfd, cafe_nfc))));
}

TEST(FileNames, AreNotLostAmongLinksThatLeadInACircle) {
  const Scratch scratch;
  scratch.write("Logo.png", Image({4, 4}, blue));
  run_ok(scratch, "ln -s . a && ln -s . A && ln -s Logo.png LOGO.png");
  std::string name;
  for (int i = 0; i < 30; ++i) name += "a/";
  EXPECT_EQ(color_named(scratch, name + "logo.png"), blue);
}

TEST(FileNames, MatchWhereverAFileIsNamed) {
  const Scratch scratch;
  scratch.write("Art/Dot.PNG", Image({4, 4}, blue));
  scratch.write("Art/Own.TTF", contents_of(installed_font("Manrope", 400, false).value().file));
  scratch.write("Fx/Sparks.plist", particle_plist({{"textureFileName", "../art/dot.png"}}));
  scratch.write("Fx/Part.json", image_scene("../art/dot.png"));
  scratch.write(spelt("mine/@.json", cafe_nfd), R"({"type": "points"})");
  scratch.write("Fx/Level.tmx",
                "<map tilewidth='2' tileheight='2' width='1' height='1'><imagelayer>"
                "<image source='../ART/dot.png'/></imagelayer></map>");
  run_ok(scratch, "ffmpeg -v error -f lavfi -i color=s=16x16:d=0.2 Art/Clip.MP4");
  scratch.write("Main.json", scene(R"({"preset": "fx/part.json"}, {"preset": "fx/level.tmx"},
      {"preset": "CAFÉ"}, {"type": "emitter", "file": "fx/sparks.plist"},
      {"type": "text", "text": "a", "pin": "center", "font": "art/own.ttf"}, {"type": "video", "file": "art/clip.mp4"})",
                                   R"("duration": 0.1, "shots": [{"scene": "FX/PART.JSON"}])"));
  const Finished checked = run(scratch, "fxreel validate main.json --presets mine");
  EXPECT_EQ(checked.code, 0);
  EXPECT_THAT(checked.err, AllOf(Not(HasSubstr("warning")), Not(HasSubstr("error"))));
}

TEST(FileNames, LeaveAPresetItsName) {
  const Scratch scratch;
  scratch.write("SNOW", "not a scene");
  run_ok(scratch, "fxreel validate snow");
}

TEST(FileNames, MayHoldABackslash) {
  const Scratch scratch;
  scratch.write(R"(fx/a\b.png)", Image({4, 4}, blue));
  scratch.write(R"(fx/a\b.json)", scene(R"({"type": "image", "file": "a\\b.png", "anchor": "bottom_left"})",
                                        R"("canvas": [8, 4], "duration": 0.1)"));
  run_ok(scratch,
         R"(fxreel validate fx && fxreel inspect 'fx/a\b.json' && fxreel new 'fx/a\b.json' -o copy.json &&
                     fxreel test fx --golden golden --update && fxreel test 'fx/a\b.json' --golden golden &&
                     fxreel render copy.json --time 0 -o copy.png)");
  EXPECT_EQ(scratch.read_image("copy.png").at(2, 2), blue);
}

}  // namespace
}  // namespace fxreel::test
