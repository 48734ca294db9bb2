#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "json/json.hpp"
#include "preview/dissolving_sink.hpp"
#include "preview/matrix.hpp"
#include "preview/sheet_labels.hpp"
#include "render/visiting_sink.hpp"
#include "report/shell_line.hpp"
#include "support/clips.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Previews : public testing::Test {
 protected:
  /// Two frames long, so that its loop is quick.
  void write_box(const std::string& file, std::string_view color, std::string_view settings = "") const {
    scratch.write(file, scene(fmt::format(R"({{"type": "rect", "name": "box", "size": [60, 100],
                                              "position": [150, 200], "color": "{}"}})",
                                          color),
                              fmt::format(R"({} "duration": 0.1, "fps": 20)", settings)));
  }

  Finished preview(const std::string& words) const {
    return run(scratch, "fxreel preview -o out --json --quiet " + words);
  }
  std::string counts_of(const std::string& words) const {
    return to_json_line(*preview(words).json().find("counts"));
  }

  static Value cell_of(const Finished& finished, std::size_t entry, std::size_t cell = 0) {
    return finished.json().find("entries")->list()->at(entry).find("cells")->list()->at(cell);
  }
  Image picture(const Value& cell, std::string_view kind) const {
    return scratch.read_image("out/" + cell.text_at(kind));
  }
  static Pixel middle_of(const Image& image) { return image.at(image.width() / 2, image.height() / 2); }

  Scratch scratch;
};

constexpr std::string_view odd_file_name = R"(été <b>"x" & 'y' $HOME)";

TEST_F(Previews, EachFileGetsItsOwnPicturesWhateverItsName) {
  write_box("fx/a/fire.json", "red", R"("background": "blue",)");
  write_box("fx/b/fire.json", "lime");
  write_box(fmt::format("fx/{}.json", odd_file_name), "white", R"("canvas": [500, 333],)");
  write_box("fx/\xff\n\U0010FFFD.JSON", "white");
  scratch.write("fx/package.json", R"({"name": "game"})");
  const Finished finished = preview("fx fx/a");
  ASSERT_EQ(finished.code, 0) << finished.err;
  ASSERT_EQ(finished.json().find("entries")->list()->size(), 4);

  const Value first = cell_of(finished, 0);
  EXPECT_EQ(middle_of(picture(first, "still")), red);
  EXPECT_EQ(picture(first, "still").at(0, 0), blue);
  EXPECT_EQ(middle_of(picture(first, "cutout")), red);
  EXPECT_EQ(picture(first, "cutout").at(0, 0).a, 0);
  EXPECT_EQ(middle_of(picture(cell_of(finished, 1), "still")), green);
  EXPECT_THAT(scratch.read("out/" + first.text_at("loop")), testing::StartsWith("RIFF"));

  for (const std::size_t entry : {0U, 2U, 3U}) {
    const Value cell = cell_of(finished, entry);
    run_ok(scratch, fmt::format("{} && mv ./*-still.png again.png", cell.text_at("command")));
    EXPECT_EQ(scratch.read_image("again.png"), picture(cell, "still")) << cell.text_at("command");
  }

  // The first two tiles, and the light letters of a label below each.
  const Image sheet = scratch.read_image("out/contact-sheet.png");
  EXPECT_EQ(sheet.at(165, 168), red);
  EXPECT_EQ(sheet.at(453, 168), green);
  for (const std::size_t left : {30U, 318U, 606U, 894U})
    EXPECT_THAT(sheet.row(275).subspan(left, 30),
                testing::Contains(testing::Field(&Pixel::r, testing::Gt(150))));
}

TEST_F(Previews, ARerunDrawsOnlyWhatChanged) {
  write_box("fx/plain.json", "red");
  scratch.write("fx/art.json",
                scene(R"({"type": "image", "file": "art.png", "size": "frame"})", R"("duration": 0.1)"));
  scratch.write("fx/art.png", Image({2, 2}, green));
  const std::string words = "fx --size 48x32";
  const Finished first = preview(words);
  EXPECT_EQ(to_json_line(*first.json().find("counts")), R"({"drawn": 2, "unchanged": 0, "broken": 0})");

  const std::string stamps = "find out -type f -printf '%p %i %C@\\n' | sort";
  const std::string before = run_ok(scratch, stamps);
  const Finished again = run(scratch, "fxreel preview -o out " + words);
  EXPECT_THAT(again.out, HasSubstr("0 drawn, 2 unchanged"));
  EXPECT_EQ(again.err, "");  // it would name its GL driver
  EXPECT_EQ(run_ok(scratch, stamps), before);

  const std::string one = R"({"drawn": 1, "unchanged": 1, "broken": 0})";
  const std::string sheet = scratch.read("out/contact-sheet.png");
  scratch.write("fx/art.png", Image({2, 2}, blue));
  EXPECT_EQ(counts_of(words), one);
  EXPECT_EQ(middle_of(picture(cell_of(first, 0), "still")), blue);
  EXPECT_NE(scratch.read("out/contact-sheet.png"), sheet);

  scratch.write("out/" + cell_of(first, 1).text_at("loop"), "damaged");
  EXPECT_EQ(counts_of(words), one);

  run_ok(scratch, R"(sed -i 's/"version": 1/"version": 2/' out/.fxreel-preview.json)");
  EXPECT_THAT(counts_of(words), HasSubstr(R"("drawn": 2)"));

  scratch.write("out/pictures/mine.png", "not from fxreel");
  run_ok(scratch, "rm fx/art.json");
  EXPECT_EQ(counts_of(words), R"({"drawn": 0, "unchanged": 1, "broken": 0})");
  EXPECT_THAT(scratch.files("out/pictures"),
              testing::AllOf(testing::SizeIs(4), testing::Contains("mine.png")));
}

TEST_F(Previews, ABrokenFileIsListedLastAndStopsNothing) {
  scratch.write("fx/a.json", R"({"layers": [{"type": "points", "cuont": 1}]})");
  scratch.write("fx/b.json", "{");
  write_box("fx/c.json", "red");
  const Finished finished = run(scratch, "fxreel preview fx missing -o out --no-loops");
  EXPECT_EQ(finished.code, 1);
  EXPECT_THAT(finished.out, HasSubstr("1 drawn, 0 unchanged, 3 broken"));
  EXPECT_THAT(finished.err,
              HasSubstr("broken: fx/a.json\n  fx/a.json:1:32: error: layers[0].cuont: unknown key"));
  EXPECT_THAT(finished.err, testing::EndsWith("missing: error: this matches no file, folder or preset\n"));
  EXPECT_THAT(scratch.read("out/index.html"), HasSubstr("cuont"));
  EXPECT_EQ(preview("fx/b.json").code, 3);
}

TEST_F(Previews, AMistypedPathOrFolderLosesNothing) {
  write_box("box.json", "red");
  ASSERT_EQ(preview("box.json --no-loops").code, 0);
  const std::vector<std::string> files = scratch.files();
  const std::string page = scratch.read("out/index.html");
  const Finished mistyped = preview("bax.json");
  EXPECT_EQ(mistyped.code, 3);
  EXPECT_EQ(*mistyped.json().find("counts")->find("broken"), 1);
  EXPECT_EQ(scratch.files(), files);
  EXPECT_EQ(scratch.read("out/index.html"), page);

  EXPECT_EQ(run(scratch, "fxreel preview box.json -o '{name}'").code, 2);

  scratch.write("site/index.html", "<h1>My game</h1>");
  const Finished refused = run(scratch, "fxreel preview box.json -o site");
  EXPECT_EQ(refused.code, 2);
  EXPECT_THAT(refused.err, HasSubstr("its index.html is no gallery"));
  EXPECT_THAT(scratch.files("site"), ElementsAre("index.html"));
  EXPECT_EQ(scratch.read("site/index.html"), "<h1>My game</h1>");

  scratch.write("out/live.js", "reloadMyGame();");
  EXPECT_THAT(run(scratch, "timeout 60 fxreel preview box.json -o out --watch").err,
              HasSubstr("its live.js is no"));
  EXPECT_EQ(scratch.read("out/live.js"), "reloadMyGame();");
}

TEST_F(Previews, TheSheetSaysWhyAFileIsBroken) {
  write_box("a.json", "red");
  const auto sheet_with = [this](std::string_view broken) {
    scratch.write("b.json", broken);
    preview(". --no-loops");
    return scratch.read_image("out/contact-sheet.png");
  };
  const Image empty = sheet_with("");
  EXPECT_EQ(sheet_with("\n\n"), empty);
  EXPECT_NE(sheet_with("{'a'}"), empty);
}

TEST_F(Previews, ASlowFieldLoopsWithoutAJump) {
  scratch.write(
      "motes.json",
      scene(R"({"type": "points", "count": 12, "size": 14, "max_alpha": 1, "life": [8, 12], "max_speed": 6})",
            R"("canvas": [96, 64])"));
  const Value cell = cell_of(preview("motes.json --size 96x64"), 0);
  const std::vector<Image> frames = decode_clip(scratch, "out/" + cell.text_at("loop"), {96, 64});
  ASSERT_EQ(frames.size(), 40);
  const auto change = [&frames](std::size_t from, std::size_t to) {
    int sum = 0;
    for (std::size_t i = 0; i < frames[from].pixels().size(); ++i)
      sum += std::abs(frames[from].pixels()[i].a - frames[to].pixels()[i].a);
    return sum;
  };
  EXPECT_LT(4 * change(39, 0), change(0, 20));
}

TEST_F(Previews, ASceneThatSaysItLoopsIsPlayedWhole) {
  scratch.write("dust.json", scene(R"({"type": "points", "count": 12, "size": 9, "life": 1})",
                                   R"("canvas": [48, 32], "duration": 4, "fps": 5)"));
  const auto loop_of = [this](const Value& cell) {
    return decode_clip(scratch, "out/" + cell.text_at("loop"), {48, 32});
  };
  const Value asked = cell_of(preview("dust.json --size 48x32 --loop"), 0);
  const std::vector<Image> lap = loop_of(asked);
  EXPECT_EQ(lap.size(), 20);
  run_ok(scratch, asked.text_at("save_command"));
  EXPECT_EQ(loop_of(cell_of(preview("my-presets --size 48x32"), 0)), lap);
}

TEST(PreviewDissolve, EndsInTheFramesBeforeTheFirst) {
  std::vector<Pixel> shown;
  VisitingSink next([&shown](FrameNumber, const Image& image) { shown.push_back(image.at(0, 0)); });
  DissolvingSink sink({3, 4}, {5, 6, 7}, next);
  FrameNumber frame = 3;
  for (const Pixel pixel : {blue, Pixel{}, green, red, red}) sink.prepare(frame++, Image({1, 1}, pixel))();
  EXPECT_THAT(shown, ElementsAre(green, Pixel{170, 0, 85, 255}, Pixel{255, 0, 0, 85}));
}

TEST_F(Previews, ASweepIsAMatrixWithOneViewWhoseCellsCanBeSaved) {
  write_box("box.json", "white");
  const std::string words =
      "box.json --no-loops --size 96x64 --sweep 'box.size=[60,100],[30,50]' --sweep box.color=red,";
  const Finished finished = preview(words + "blue");
  ASSERT_EQ(finished.code, 0) << finished.err;
  const Value last = cell_of(finished, 0, 3);
  EXPECT_EQ(*last.find("values"), (Value::List{"[30,50]", "blue"}));
  EXPECT_EQ(middle_of(picture(last, "still")), blue);
  EXPECT_NEAR(light_in(picture(cell_of(finished, 0, 0), "still")) /
                  light_in(picture(cell_of(finished, 0, 1), "still")),
              4, 0.05);

  run_ok(
      scratch,
      fmt::format("{} && fxreel render box-30-50-blue --presets my-presets --size 96x64 --view {} -o a.png",
                  last.text_at("save_command"), last.text_at("view")));
  EXPECT_EQ(scratch.read_image("a.png"), picture(last, "still"));
  EXPECT_EQ(counts_of(words + "blue,lime"), R"({"drawn": 2, "unchanged": 4, "broken": 0})");
}

TEST_F(Previews, ABadSweepIsRefusedBeforeAnythingIsWritten) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"--sweep nobody.rate=1,2", "no layer or effect is called"},
      {"--sweep count=1,2", R"(or "*.count" for all that have it)"},
      {"--sweep maxAlpha=0,1", R"(did you mean "*.max_alpha"?)"},
      {"--sweep seed=1,many", "--sweep seed=many"},
      {"--sweep seed=1,,2", "a value is missing"},
      {"--sweep seed=1,1", "given twice"},
      {"--sweep seed=1,2 --seed 3", "another option sets this key"},
      {"--sweep seed=1,2 --sweep fps=1,2 --device ipad --device 1080p", "two axes at most"},
      {"--sweep seed=$(seq -s, 40) --sweep duration=$(seq -s, 30)",
       "1200 cells for each scene, and the limit is 1024"}};
  for (const auto& [words, message] : cases) {
    const Finished finished = preview("motes " + words);
    EXPECT_EQ(finished.code, 2) << words;
    EXPECT_THAT(finished.err, HasSubstr(message));
  }
  EXPECT_THAT(scratch.files(), testing::IsEmpty());
}

TEST_F(Previews, DevicesStandSideBySideWithTheirWholeFrames) {
  write_box("box.json", "white", R"("variants": {"portrait": {"box.color": "red"}},)");
  const Finished finished = preview("box.json --no-loops --device 1080p --device 1080p:portrait");
  EXPECT_EQ(to_json_line(*finished.json().find("axes")),
            R"([{"key": "device", "values": ["1080p", "1080p:portrait"]}])");
  const Image wide = picture(cell_of(finished, 0, 0), "still");
  const Image tall = picture(cell_of(finished, 0, 1), "still");
  EXPECT_EQ(to_string(wide.size()) + ' ' + to_string(tall.size()), "640x360 203x360");
  EXPECT_EQ(pixel_at(wide, 219, 225), white);
  EXPECT_EQ(pixel_at(tall, 63, 197), red);
}

TEST_F(Previews, NoSaveCommandMeetsAnotherOrAPresetThatExists) {
  const std::string long_name(100, 'x');
  for (const std::string name :
       {"a/fire", "b/fire", "c/b/fire", "炎", "雪", "snow", "mine", long_name.c_str()})
    write_box(fmt::format("fx/{}.json", name), "red");
  scratch.write("my-presets/Mine-200.json", "mine");
  const auto save_all = [this](const std::string& words) {
    const Value data = preview("--no-loops --size 16x16 " + words).json();
    std::set<std::string> stills;
    for (const Value& entry : *data.find("entries")->list()) {
      for (const Value& cell : *entry.find("cells")->list()) {
        run_ok(scratch, cell.text_at("save_command"));
        const std::string command = cell.text_at("command");
        EXPECT_TRUE(stills.insert(command.substr(command.rfind(" -o "))).second) << command;
      }
    }
  };
  save_all("fx --sweep box.rotation=-200,200");
  EXPECT_THAT(scratch.files("my-presets"),
              testing::AllOf(testing::SizeIs(17),
                             testing::IsSupersetOf({"a-fire-minus200.json", "a-fire-200.json",
                                                    "b-fire-200.json", "b-fire-200-2.json", "炎-200.json",
                                                    "雪-200.json", "mine-200-2.json"})));
  run_ok(scratch, "fxreel validate 炎-minus200 --presets my-presets");

  // A later gallery knows of those, and does not hide a built-in preset either.
  save_all("fx/炎.json --sweep seed=200,201");
  save_all("fx/snow.json");
  EXPECT_THAT(scratch.files("my-presets"), testing::IsSupersetOf({"炎-200-2.json", "snow-2.json"}));
}

TEST_F(Previews, AnotherDriverDrawsAnew) {
  if (!has_softpipe()) GTEST_SKIP() << "this Mesa has no softpipe";
  write_box("box.json", "red");
  const auto with = [this](const std::string& environment) {
    return run(scratch, environment + " fxreel preview box.json -o out --size 16x16 --backend egl --json")
        .json();
  };
  const auto drawn = [](const Value& data) { return *data.find("counts")->find("drawn"); };
  EXPECT_EQ(drawn(with("")), 1);
  EXPECT_EQ(drawn(with("LP_NATIVE_VECTOR_WIDTH=128 GALLIUM_DRIVER=softpipe")), 1);
  EXPECT_EQ(drawn(with("")), 1);
  EXPECT_EQ(drawn(with("")), 0);
  EXPECT_EQ(drawn(with("__EGL_VENDOR_LIBRARY_FILENAMES=none")), 0);  // no driver at all
}

TEST_F(Previews, AShellsPatternBringsInNothingButScenes) {
  write_box("fx/box.json", "red");
  write_box("fx/box.scene", "red");
  scratch.write("fx/damaged.json", "{");
  scratch.write("fx/LICENSE", "Free to use.");
  scratch.write("fx/package.json", R"({"name": "game"})");
  scratch.write("fx/spark.png", Image({2, 2}, red));
  scratch.write("fx/textures/smoke.png", Image({2, 2}, red));
  EXPECT_EQ(counts_of("fx/* --no-loops --size 16x16"), R"({"drawn": 2, "unchanged": 0, "broken": 1})");

  const std::string page = scratch.read("out/index.html");
  for (const std::string words : {"fx/spark.png fx/LICENSE", "fx/textures"}) {
    EXPECT_EQ(preview(words).code, 3) << words;
    EXPECT_EQ(scratch.read("out/index.html"), page);
  }
}

TEST(PreviewText, ListsSplitOutsideBracketsAndQuotes) {
  EXPECT_THAT(SweepAxis::parse("k", R"(1, [2,[3,4]],{"a":5,"b":6},"x,\"],y")").values,
              ElementsAre("1", "[2,[3,4]]", R"({"a":5,"b":6})", R"("x,\"],y")"));
}

TEST(PreviewText, LabelsLoseTheirMiddleAndWordsAreQuoted) {
  EXPECT_EQ(label_text("abcdefgh", 8), "abcdefgh");
  EXPECT_EQ(label_text("ébcdefghé", 5), "éb…hé");
  EXPECT_EQ(label_text("火火火火", 5), "火…火");
  EXPECT_EQ(label_text("ae\u0301cdefgh", 5), "ae\u0301…gh");
  EXPECT_EQ(shell_word("a/b.json"), "a/b.json");
  EXPECT_EQ(shell_word("*.rate=it's"), R"('*.rate=it'\''s')");
  EXPECT_EQ(shell_word("a\n"), R"($'a\x0a')");
}

}  // namespace
}  // namespace fxreel::test
