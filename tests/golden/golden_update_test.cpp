#include "base/text.hpp"
#include "support/golden_fixture.hpp"

namespace fxreel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class GoldenUpdate : public GoldenFixture {
 protected:
  void write_with_plan(const std::string& name, std::string_view plan, std::string_view layers = box) const {
    write(name, layers, fmt::format(R"("canvas": [96, 64], "test": {})", plan));
  }
};

TEST_F(GoldenUpdate, RecordsWhatRenderDrawsOnEachDevice) {
  write_with_plan("a", R"({"times": [0.5, 1], "devices": ["iphone:portrait", "48x32", "canvas"]})",
                  R"({"type": "points"})");
  record();
  EXPECT_THAT(scratch.files("gold/fx/a"),
              ElementsAre("48x32/00030.png", "48x32/00060.png", "canvas/00030.png", "canvas/00060.png",
                          "iphone-portrait/00030.png", "iphone-portrait/00060.png", "manifest.json"));
  run_ok(scratch, "fxreel render fx/a.json --device iphone:portrait --time 1 --plain -o still.png");
  EXPECT_EQ(scratch.read("still.png"), scratch.read("gold/fx/a/iphone-portrait/00060.png"));
  EXPECT_TRUE(ends(check(), 0, "6 passed"));
}

TEST_F(GoldenUpdate, OptionsOverrideTheScenesPlan) {
  write(
      "a", box,
      R"("canvas": [96, 64], "test": {"times": [1], "devices": ["ipad"]}, "variants": {"a/b": {"seed": 1}})");
  record("--size 48x32 --frames 3,4 --variant a/b");
  EXPECT_THAT(scratch.files("gold/fx/a"),
              ElementsAre("48x32+a%2Fb/00003.png", "48x32+a%2Fb/00004.png", "manifest.json"));
}

TEST_F(GoldenUpdate, GivesTheSameBytesInAnotherCheckout) {
  scratch.write("fx/logo.png", Image({8, 8}, red));
  write("a", R"({"type": "points"}, {"type": "image", "file": "logo.png"})", R"("canvas": [96, 64])");
  record("--threads 1");
  run_ok(
      scratch,
      R"(mkdir -p b/c && cp -r fx b/c && fxreel test "$PWD/b/c/fx" --golden b/c/gold --update --threads 3)");
  EXPECT_EQ(run(scratch, "diff -r gold b/c/gold").code, 0);
  EXPECT_THAT(scratch.read("gold/fx/a/manifest.json"), Not(HasSubstr(scratch.folder().string())));
}

TEST_F(GoldenUpdate, TouchesOnlyWhatChanged) {
  write_with_plan("a", R"({"times": [1, 3]})",
                  fmt::format(R"({}, {{"type": "points", "name": "late", "start": 2}})", box));
  write("b");
  record();
  const std::string all = stamps();
  const std::string early = stamps("gold/fx/a/canvas/00060.png");
  const std::string late = stamps("gold/fx/a/canvas/00180.png");
  const std::string other = stamps("gold/fx/b");
  scratch.write("fx/b.json", "// a comment\r\n" + scratch.read("fx/b.json"));
  record();
  EXPECT_EQ(stamps(), all);

  scratch.write("fx/a.json",
                replace_all(scratch.read("fx/a.json"), R"("start": 2)", R"("start": 2, "count": 50)"));
  EXPECT_THAT(record(), HasSubstr("1 recorded, 2 passed"));
  EXPECT_EQ(stamps("gold/fx/a/canvas/00060.png"), early);
  EXPECT_NE(stamps("gold/fx/a/canvas/00180.png"), late);
  EXPECT_EQ(stamps("gold/fx/b"), other);
}

TEST_F(GoldenUpdate, AChangeOfStateAloneRewritesOnlyTheManifest) {
  write("a");
  record();
  const std::string picture = stamps("gold/fx/a/canvas");
  EXPECT_THAT(record("--set box.seed=1"), HasSubstr("only the manifest changes"));
  EXPECT_EQ(stamps("gold/fx/a/canvas"), picture);
  EXPECT_EQ(check("--set box.seed=1").code, 0);
}

TEST_F(GoldenUpdate, RefusesABlankFrameAndKeepsTheOldGoldens) {
  write_with_plan("a", R"({"times": [1, 3]})");
  record();
  const std::string before = stamps();
  EXPECT_TRUE(
      ends(check("--update --prune --set box.end=2 --set box.color=red"), 1, "00180: the frame is blank"));
  EXPECT_EQ(stamps(), before);
  record("--set box.end=2 --allow-blank");
  record("--set box.end=0.5 --set test.allow_blank=true");
  EXPECT_EQ(check("--set box.end=0.5").code, 0);
}

TEST_F(GoldenUpdate, BarsAndABackgroundAreStillBlank) {
  write("a", "", R"("canvas": [96, 64], "fit": "contain", "background": "red")");
  EXPECT_TRUE(ends(check("--update --size 101x101"), 1, "the frame is blank"));
}

TEST_F(GoldenUpdate, ChoosesAgainWhereWhatIsDrawnDoesNotShow) {
  write("a", R"({"type": "rect", "size": [9, 9], "position": [20, 20],
                 "color": {"keys": [{"t": 0, "value": "white"}, {"t": 0.6, "value": "black"}]}})",
        R"("canvas": [96, 64])");
  EXPECT_THAT(record(), HasSubstr("3 recorded"));
  EXPECT_THAT(record(), Not(HasSubstr("recorded")));
}

TEST_F(GoldenUpdate, NarrowedRunsLoseNothingEvenWhenPruning) {
  for (const char* name : {"a", "b", "c"})
    write_with_plan(name, R"({"times": [1, 2], "devices": ["canvas", "48x32"]})");
  record();
  record("--size 30x20");
  record("--frames 7");
  const std::string before = stamps();
  for (const char* options :
       {"--filter b", "--exclude b", "--shard 0/2", "--shard 1/2", "--size 48x32", "--time 1", ""}) {
    record(std::string("--prune ") + options);
    EXPECT_EQ(stamps(), before) << options;
  }
  run_ok(scratch, "fxreel test fx/a.json --golden gold --update --prune");
  scratch.write("fx/c.json", "{");
  EXPECT_EQ(check("--update --prune").code, 1);
  EXPECT_EQ(stamps(), before);
}

TEST_F(GoldenUpdate, JobsForSeveralDevicesMayRecordOneSceneAtTheSameTime) {
  write("a");
  run_ok(scratch,
         "for w in {40..45}; do fxreel test fx --golden gold --update --size ${w}x32 & pids+=($!); done; "
         "for pid in ${pids[@]}; do wait $pid; done");
  run_ok(scratch, "for w in {40..45}; do fxreel test fx --golden gold --size ${w}x32 || exit; done");
}

TEST_F(GoldenUpdate, AFilterRecordsOnlyItsScenes) {
  write("a");
  write("b");
  record();
  record("--set box.color=red --filter a");
  EXPECT_EQ(check("--set box.color=red --filter a").code, 0);
  EXPECT_EQ(check("--filter b").code, 0);
}

TEST_F(GoldenUpdate, ReportsOrphansAndPrunesOnlyWhatItRecorded) {
  write_with_plan("a", R"({"times": [1, 2, 3], "devices": ["canvas", "48x32"]})");
  write("gone");
  record();
  write("a");
  std::filesystem::remove(scratch.path("fx/gone.json"));
  scratch.write("gold/fx/a/canvas/00180.png", Image({4, 4}, red));
  scratch.write("gold/fx/a/canvas/00999.png", Image({4, 4}, red));
  scratch.write("gold/fx/gone/notes.txt", "mine");
  const std::string before = stamps();
  const std::string said = record();
  EXPECT_THAT(said, HasSubstr("orphan   fx/a/canvas/00120.png: the scene's test no longer uses it"));
  EXPECT_THAT(said, HasSubstr("orphan   fx/a/canvas/00999.png: it is not in the manifest"));
  EXPECT_THAT(said, HasSubstr("orphan   fx/gone/canvas/00060.png: its scene is gone"));
  EXPECT_TRUE(ends(check(), 0, "its scene is gone"));
  EXPECT_EQ(stamps(), before);

  EXPECT_THAT(record("--prune"), HasSubstr("removed  fx/a/48x32/00060.png"));
  EXPECT_THAT(scratch.files("gold/fx"),
              ElementsAre("a/canvas/00060.png", "a/canvas/00180.png", "a/canvas/00999.png", "a/manifest.json",
                          "gone/notes.txt"));
  EXPECT_FALSE(std::filesystem::exists(scratch.path("gold/fx/a/48x32")));
}

TEST_F(GoldenUpdate, AnUpdateThatWasCutShortFailsAndIsMendedByTheNext) {
  write("a");
  record();
  const std::string old_manifest = scratch.read("gold/fx/a/manifest.json");
  record("--set box.color=red");
  const std::string new_manifest = scratch.read("gold/fx/a/manifest.json");
  const std::string pictures = stamps("gold/fx/a/canvas");

  scratch.write("gold/fx/a/manifest.json", old_manifest);
  EXPECT_TRUE(ends(check(), 1, "an update was cut short"));
  EXPECT_EQ(check("--set box.color=red").code, 1);
  std::filesystem::remove(scratch.path("gold/fx/a/manifest.json"));
  EXPECT_TRUE(ends(check("--set box.color=red"), 1, "is not in the scene's manifest"));
  record("--set box.color=red");
  EXPECT_EQ(scratch.read("gold/fx/a/manifest.json"), new_manifest);
  EXPECT_EQ(stamps("gold/fx/a/canvas"), pictures);
}

TEST_F(GoldenUpdate, AFullDiskLeavesTheOldGoldensWhole) {
  write("a", R"({"type": "points", "name": "motes", "count": 2000})");
  record();
  const std::string before = stamps();
  EXPECT_EQ(run(scratch, "ulimit -f 1; fxreel test fx --golden gold --update --seed 1").code, 5);
  EXPECT_EQ(stamps(), before);
}

TEST_F(GoldenUpdate, NeverOverwritesAManifestThatItCannotRead) {
  write("a");
  scratch.write("gold/fx/a/manifest.json", R"({"version": 3})");
  EXPECT_TRUE(ends(check("--update --prune"), 3, "it needs a newer fxreel"));
  EXPECT_EQ(scratch.read("gold/fx/a/manifest.json"), R"({"version": 3})");
  EXPECT_THAT(scratch.files("gold"), ElementsAre("fx/a/manifest.json"));
}

}  // namespace
}  // namespace fxreel::test
