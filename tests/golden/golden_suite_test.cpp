#include <array>

#include "golden/suite.hpp"
#include "support/golden_fixture.hpp"

namespace fxreel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class GoldenSuite : public GoldenFixture {
 protected:
  std::vector<std::string> names(std::vector<std::string> filters = {}, Shard shard = {}) const {
    const Selection selection{{scratch.path("fx")}, std::move(filters), shard};
    std::vector<std::string> found;
    for (const SuiteScene& each : find_suite(selection, {scratch.path("gold"), {}}).scenes)
      found.push_back(each.name);
    return found;
  }
};

TEST_F(GoldenSuite, ANameDoesNotDependOnHowThePathIsTyped) {
  write("weather/rain");
  record();
  run_ok(scratch, "ln -s fx/weather link");
  for (const char* command :
       {"fxreel test fx/weather/ --golden gold/", "fxreel test ./fx/../fx/weather/rain.json --golden ./gold",
        "cd fx/weather && fxreel test rain.json --golden ../../gold", "cd gold && fxreel test .. --golden .",
        R"(here=$PWD && cd / && fxreel test "$here/fx" --golden "$here/gold")",
        "fxreel test link --golden gold", "fxreel test 'fx/*/r*.json' --golden gold",
        "fxreel test fx link fx/weather/rain.json --golden gold"}) {
    const Finished finished = run(scratch, command);
    EXPECT_TRUE(ends(finished, 0, "fx/weather/rain: 1 frame\n1 passed")) << command;
  }
}

TEST_F(GoldenSuite, AnImportableFileJoinsAFolderOnceItIsRecorded) {
  write("rain");
  record();
  scratch.write("fx/portal.plist", contents_of(project_path("scenes/art/portal.plist")));
  EXPECT_THAT(names(), ElementsAre("fx/rain"));
  EXPECT_EQ(run(scratch, "fxreel test fx --golden gold").code, 0);
  EXPECT_EQ(run(scratch, "fxreel test fx/portal.plist --golden gold").code, 1);
  record();
  EXPECT_THAT(names(), ElementsAre(HasSubstr("fx/portal"), "fx/rain"));
}

TEST_F(GoldenSuite, EqualFileNamesAndPresetsHaveGoldensOfTheirOwn) {
  write("a/snow");
  write("b/snow");
  run_ok(scratch,
         "cp fx/a/snow.json . && fxreel test fx snow.json snow --golden gold --update --time 1 --size 48x32");
  EXPECT_THAT(GoldenFolder(scratch.path("gold"), {}).recorded_scenes(),
              ElementsAre("built-in/snow", "fx/a/snow", "fx/b/snow", "snow"));
}

TEST_F(GoldenSuite, ScenesThatWouldShareANameAreRefused) {
  write("a");
  scratch.write("tests/fx/a.json", scratch.read("fx/a.json"));
  EXPECT_TRUE(ends(run(scratch, "fxreel test fx tests --golden tests/gold --update"), 3,
                   "would share their goldens"));
  run_ok(scratch, "fxreel test fx --golden tests/gold --update");
  EXPECT_TRUE(ends(run(scratch, "fxreel test tests --golden tests/gold --update"), 3, "belong to"));
  run_ok(scratch, "fxreel test fx tests --golden tests/rooted --root . --update");
  EXPECT_THAT(GoldenFolder(scratch.path("tests/rooted"), {}).recorded_scenes(),
              ElementsAre("fx/a", "tests/fx/a"));
  EXPECT_TRUE(ends(run(scratch, "fxreel test fx --golden gold --root tests"), 3, "lies outside --root"));
}

TEST_F(GoldenSuite, AFolderCannotTakeABuiltInPresetsGoldens) {
  scratch.write("built-in/snow.json", scene(box, small));
  run_ok(scratch, "fxreel test snow --golden gold --update --time 1 --size 48x32");
  EXPECT_TRUE(ends(run(scratch, "fxreel test built-in --golden gold"), 3, "belong to built-in:snow"));
}

TEST_F(GoldenSuite, GoldensCanBeMoved) {
  write("a");
  record();
  EXPECT_TRUE(ends(run(scratch, "mkdir tests && mv gold tests && fxreel test fx --golden tests/gold"), 0,
                   "1 passed"));
}

TEST_F(GoldenSuite, GoldensAndReportsMayLieAmongTheScenes) {
  write("a");
  run_ok(scratch, "fxreel test fx --golden fx/gold --update --report fx/report");
  EXPECT_TRUE(ends(run(scratch, "fxreel test fx --golden fx/gold"), 0, "a: 1 frame\n1 passed"));
}

TEST_F(GoldenSuite, FindsPresetsAndPassesOverOtherFiles) {
  write("a");
  scratch.write("fx/dust.json", R"({"type": "points"})");
  scratch.write("fx/part.json", R"({"type": "image", "test": {"skip": true}})");
  scratch.write("fx/package.json", R"({"name": "game", "type": "module", "version": "2.0.0"})");
  scratch.write("fx/.cache/b.json", scene(box));
  scratch.write("fx/typo.json", R"({"duration": 2, "layer": []})");
  run_ok(scratch, "ln -s . fx/loop");
  EXPECT_THAT(names(), ElementsAre("fx/a", "fx/dust", "fx/typo"));
  const Finished finished = check("--filter a --update");
  EXPECT_TRUE(ends(finished, 0, "skipped fx/package.json: it is not a scene"));
  EXPECT_TRUE(ends(finished, 0, "skipped fx/part.json: its test.skip is true"));
  EXPECT_TRUE(ends(run(scratch, "fxreel test fx/part.json --golden gold"), 1, "nothing is tested"));
}

TEST_F(GoldenSuite, WhatAShellsPatternNamesBesideTheScenesIsSkipped) {
  write("a");
  scratch.write("fx/LICENSE", "Free to use.");
  scratch.write("fx/logo.png", Image({2, 2}, red));
  EXPECT_TRUE(ends(run(scratch, "fxreel test fx/* --golden gold --update"), 0, "skipped fx/logo.png"));
  EXPECT_EQ(run(scratch, "fxreel test fx/logo.png --golden gold").code, 3);
  scratch.write("fx/b.json", "{ not json");
  EXPECT_TRUE(ends(run(scratch, "fxreel test fx/* --golden gold"), 1, "FAIL     fx/b"));
}

TEST_F(GoldenSuite, ASceneWithGoldensCannotDropOutUnnoticed) {
  write("a");
  write("b");
  record();
  scratch.write("fx/a.json", "{}");
  EXPECT_TRUE(ends(check(), 1, "FAIL     fx/a"));
}

TEST_F(GoldenSuite, FiltersFitWholePartsOfAName) {
  for (const char* name : {"fire", "fireworks", "weather/rain", "weather/snow"}) write(name);
  EXPECT_THAT(names({"fire"}), ElementsAre("fx/fire"));
  EXPECT_THAT(names({"fire*"}), ElementsAre("fx/fire", "fx/fireworks"));
  EXPECT_THAT(names({"weather"}), ElementsAre("fx/weather/rain", "fx/weather/snow"));
  EXPECT_THAT(names({"weather/snow", "fx/fire"}), ElementsAre("fx/fire", "fx/weather/snow"));
  EXPECT_THAT(names({"ire"}), IsEmpty());
}

TEST_F(GoldenSuite, AnotherToolsFilesCanBeExcluded) {
  write("a");
  scratch.write("fx/lottie/spinner.json", R"({"v": "5.7", "layers": [{"ty": 4}]})");
  EXPECT_EQ(check("--update").code, 1);
  EXPECT_TRUE(ends(check("--exclude lottie"), 0, "1 passed"));
  EXPECT_TRUE(ends(check("--exclude lottie --exclude b"), 1, "b: this exclusion matches no scene"));
  EXPECT_TRUE(ends(check("--exclude fx"), 1, "nothing is tested"));
}

TEST_F(GoldenSuite, WhatWasExcludedFromRecordingMayBeExcludedFromChecking) {
  write("a");
  scratch.write("fx/glow.glsl", "void mainImage(out vec4 o, in vec2 p) { o = vec4(1); }");
  record("--exclude glow.glsl");
  EXPECT_TRUE(ends(check("--exclude glow.glsl"), 0, "1 passed"));
}

TEST_F(GoldenSuite, ShardsShareOutEachSceneOnceAndMayRecordAtTheSameTime) {
  for (const char* name : {"a", "b", "c", "d", "e"}) write(name);
  EXPECT_THAT(names({}, {0, 2}), ElementsAre("fx/a", "fx/c", "fx/e"));
  EXPECT_THAT(names({}, {1, 2}), ElementsAre("fx/b", "fx/d"));
  run_ok(scratch,
         "for i in 0 1 2; do fxreel test fx --golden gold --update --prune --shard $i/3 & pids+=($!); done; "
         "for pid in ${pids[@]}; do wait $pid; done");
  run_ok(scratch, "fxreel test fx --golden whole --update && diff -r gold whole");
  EXPECT_THAT(run_ok(scratch, "fxreel test fx --golden gold --shard 7/8"), HasSubstr("0 passed"));
}

TEST_F(GoldenSuite, AFilterMayBeTypedAsTheShellCompletesIt) {
  for (const char* name : {"fire", "fireworks", "weather/rain"}) write(name);
  EXPECT_THAT(names({"fx/fire.json"}), ElementsAre("fx/fire"));
  EXPECT_THAT(names({"fx/weather/"}), ElementsAre("fx/weather/rain"));
  EXPECT_TRUE(ends(check("--filter wether"), 1, R"(did you mean "weather"?)"));
  EXPECT_TRUE(ends(run(scratch, "fxreel test fx/fire --golden gold"), 1, R"(did you mean "fx/fire.json"?)"));
}

TEST_F(GoldenSuite, GoldensAreFoundHoweverACheckoutSpellsTheAccents) {
  const std::array<std::string, 2> spellings{"\u00e9t\u00e9", "e\u0301te\u0301"};
  for (std::size_t i = 0; i < spellings.size(); ++i) {
    const std::string& recorded = spellings.at(i);
    const std::string& other = spellings.at(1 - i);
    run_ok(scratch, "rm -rf fx gold");
    write(fmt::format("{0}/{0}", recorded));
    record();
    const std::string before = stamps();
    run_ok(scratch, "rm -r fx");
    write(fmt::format("{0}/{0}", other));
    EXPECT_TRUE(ends(check("--filter " + other), 0, "1 passed"));
    record("--prune");
    EXPECT_EQ(stamps(), before);

    write(fmt::format("{0}/{0}", recorded));
    EXPECT_TRUE(ends(check(), 3, "would share their goldens"));
  }
}

TEST_F(GoldenSuite, ARenamedSceneKeepsGoldensThatAreMovedWithIt) {
  write("a");
  record();
  run_ok(scratch, "mv fx/a.json fx/b.json");
  EXPECT_TRUE(ends(check(), 1, "if it was renamed, move its goldens likewise"));
  run_ok(scratch, "mv gold/fx/a gold/fx/b");
  EXPECT_TRUE(ends(check(), 0, "1 passed"));
  record();
  EXPECT_THAT(scratch.read("gold/fx/b/manifest.json"), HasSubstr("../fx/b.json"));
}

TEST_F(GoldenSuite, AFailedRunSaysWhatToDoNext) {
  write("a");
  EXPECT_TRUE(ends(check(), 1, "there is no folder gold"));
  record();
  EXPECT_THAT(check().err, testing::Not(HasSubstr("--")));
  EXPECT_TRUE(
      ends(check("--set box.color=red"), 1, "--report DIR shows the pictures\nif all the changes are meant"));
}

}  // namespace
}  // namespace fxreel::test
