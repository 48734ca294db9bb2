#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/embedded.hpp"
#include "json/json.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {
namespace {

using testing::HasSubstr;

class OwnPresets : public testing::Test {
 protected:
  /// The layers' names and hashes after a second.
  std::string state_of(const std::string& words) const {
    return to_json_line(*json_value(run_ok(scratch, "fxreel inspect --time 1 " + words)).find("layers"));
  }

  Scratch scratch;
};

TEST_F(OwnPresets, WorkByNameAndEarlierFoldersHideLaterOnes) {
  scratch.write("mine/Dots.json",
                R"({"type": "points", "count": 7, "description": "Seven.", "tags": ["odd"]})");
  scratch.write("team/dots.json", R"({"type": "points", "count": 8})");
  scratch.write("team/motes.json", R"({"preset": "motes", "count": 9})");
  scratch.write("team/user.json", scene(R"({"preset": "MOTES"})"));
  EXPECT_THAT(state_of("dots --presets mine --presets team"), HasSubstr(R"("count": 7)"));
  EXPECT_THAT(state_of("team/user.json --presets team"), HasSubstr(R"("count": 9)"));
  EXPECT_THAT(state_of("team/user.json"), HasSubstr(R"("count": 100)"));
  EXPECT_THAT(run_ok(scratch, "FXREEL_PRESETS=team:mine fxreel inspect dots --time 0"),
              HasSubstr(R"("count": 8)"));

  const std::string list = run_ok(scratch, "FXREEL_PRESETS=team fxreel list presets --presets mine");
  EXPECT_THAT(list, testing::ContainsRegex("dots +Seven. \\[odd\\] \\(mine/Dots.json\\)"));
  EXPECT_THAT(list, HasSubstr("\nsnow "));
  EXPECT_THAT(run(scratch, "fxreel validate dotz --presets mine").err, HasSubstr(R"(did you mean "dots"?)"));
  EXPECT_EQ(run(scratch, "fxreel list presets --presets nowhere").code, 2);
}

TEST_F(OwnPresets, NewCopiesAPresetAndOverwritesNothingUnasked) {
  run_ok(scratch, "fxreel new snow -o a.json");
  EXPECT_EQ(scratch.read("a.json"), embedded_file("presets/snow.json"));
  EXPECT_EQ(run(scratch, "fxreel new -o a.json").code, 5);
  EXPECT_EQ(scratch.read("a.json"), embedded_file("presets/snow.json"));
  EXPECT_EQ(run_ok(scratch, "fxreel new -o a.json --force --quiet && fxreel validate a.json"),
            "a.json: ok\n");
  EXPECT_EQ(run(scratch, "fxreel new snow -o b.json --set nobody.count=1").code, 2);
  EXPECT_THAT(run(scratch, "fxreel new b.json").err, HasSubstr("use -o b.json"));
  EXPECT_THAT(scratch.files(), testing::ElementsAre("a.json"));
}

TEST_F(OwnPresets, NewWritesChangesInAndKeepsFilesAndLayersFindable) {
  scratch.write("fx/parts/dot.png", Image({2, 2}, red));
  scratch.write("fx/parts/jet.json", scene(R"(
      {"type": "surface", "name": "floor", "path": [[-99, -5], [99, -5]]},
      {"type": "group", "name": "tip"},
      {"type": "hose", "name": "drops", "texture": "dot.png", "gravity": [0, -900], "nozzle": {"parent": "tip"},
       "collide": {"floor": "stick"}},
      {"type": "points"})"));
  scratch.write("fx/two.json", scene(R"(
      {"name": "a", "preset": "parts/jet.json", "position": [100, 100]},
      {"name": "b", "preset": "parts/jet.json", "position": [300, 200], "start": 0.25})",
                                     R"("variants": {"landscape": {"seed": 9}, "few": {"*.count": 3}})"));
  const std::string changes = " --set b/drops.rate=33 --seed 4 --variant few";
  run_ok(scratch, "fxreel new fx/two.json -o deep/er/copy.json" + changes);
  EXPECT_THAT(scratch.read("deep/er/copy.json"), HasSubstr(R"("../../fx/parts/dot.png")"));
  run_ok(
      scratch,
      "fxreel render deep/er/copy.json --time 1 -o copy.png && fxreel render fx/two.json --time 1 -o a.png" +
          changes);
  EXPECT_EQ(scratch.read_image("copy.png"), scratch.read_image("a.png"));
  EXPECT_GT(light_in(scratch.read_image("a.png")), 20);
}

}  // namespace
}  // namespace fxreel::test
