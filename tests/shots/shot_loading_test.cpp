#include <gmock/gmock.h>

#include "support/golden_fixture.hpp"
#include "support/shot_scenes.hpp"

namespace fxreel::test {
namespace {

using testing::ElementsAre;
using testing::EndsWith;

class ShotFiles : public testing::Test {
 protected:
  ShotFiles() {
    scratch.write("parts/a.json",
                  R"({"duration": 2, "layers": [{"type": "points", "name": "dots", "count": 1}],
        "variants": {"portrait": {"dots.count": 2}, "ipad": {"dots.count": 3}, "dense": {"dots.count": 4}}})");
  }

  /// Of the points in the first shot.
  double count_with(std::string_view shot_keys, const LoadOptions& options = {},
                    std::string_view more = "") const {
    const std::string text =
        sequence_of(fmt::format(R"({{"name": "one", "scene": "parts\\a.json", {}}})", shot_keys), more);
    return load_file(scratch.write("main.json", text), options)
        .scene->shots.at(0)
        .scene->layers.at(0)
        .behaviour->traits()
        .most_particles;
  }
  Finished validate(std::string_view shots, const std::string& options = "") const {
    scratch.write("main.json", sequence_of(shots));
    return run(scratch, "fxreel validate main.json " + options);
  }
  /// Files 0 to `levels`, each but the last of which plays the next several times.
  void write_tower(int levels, int width, std::string_view last) const {
    for (int level = 0; level < levels; ++level) {
      std::string shots;
      for (int i = 0; i < width; ++i)
        shots += fmt::format(R"({{"scene": "{}.json", "duration": 1}},)", level + 1);
      scratch.write(fmt::format("{}.json", level), sequence_of(shots));
    }
    scratch.write(fmt::format("{}.json", levels), last);
  }

  Scratch scratch;
};

TEST_F(ShotFiles, VariantsAndOverridesReachInAndLaterOnesWin) {
  EXPECT_EQ(count_with(""), 1);
  EXPECT_EQ(count_with("", {PixelSize{40, 80}}), 2);
  EXPECT_EQ(count_with("", {PixelSize{40, 80}}, R"("fit": "contain")"), 1);  // its frame is still landscape
  EXPECT_EQ(count_with("", {DeviceChoice::parse("ipad:portrait")}), 3);
  EXPECT_EQ(count_with("", {.variants = {"dense"}}), 4);
  EXPECT_EQ(count_with(R"("variants": ["dense"])", {PixelSize{40, 80}}), 4);
  const std::string_view set = R"("variants": ["dense"], "set": {"dots.count": 5})";
  const std::string_view outer = R"("variants": {"landscape": {"one.dots.count": 6}})";
  EXPECT_EQ(count_with(set), 5);
  EXPECT_EQ(count_with(set, {}, outer), 6);
  EXPECT_EQ(count_with(set, {.set = {"one.dots.count=7"}}, outer), 7);
  EXPECT_EQ(count_with(set, {.set = {"*.count=8"}}, outer), 8);
}

TEST_F(ShotFiles, AnOverrideMayChangeTheShotItself) {
  const std::string file = scratch.write(
      "main.json", sequence_of(flat_shot("red") + R"(, {"scene": "parts/a.json", "transition": "wipe"})"));
  EXPECT_EQ(load_file(file).scene->settings.duration, 3.5);
  EXPECT_EQ(load_file(file, {.set = {"shot#2.duration=7", "shot#2.transition.duration=1"}})
                .scene->settings.duration,
            8);
  EXPECT_EQ(load_file(file, {.set = {"shots[0].from=1"}}).scene->settings.duration, 2.5);
  EXPECT_EQ(load_file(file, {.set = {"duration=1"}}).scene->settings.duration, 1);
  EXPECT_EQ(load_file(file, {.set = {"shot#2.scene=snow", "*.count=3"}})
                .scene->shots[1]
                .scene->layers.back()
                .behaviour->traits()
                .most_particles,
            3);
}

TEST_F(ShotFiles, AnOverrideThatMatchesNothingIsAUsageError) {
  const std::string_view shot = R"({"name": "one", "scene": "parts/a.json"})";
  EXPECT_TRUE(ends(validate(shot, "--set dots.count=1"), 2, "write it as in one.dots.count"));
  EXPECT_TRUE(ends(validate(shot, "--set one.dot.count=1"), 2, R"(did you mean "dots"?)"));
  EXPECT_TRUE(ends(validate(shot, "--set '*.radius=1'"), 2, "no layer has radius"));
  EXPECT_TRUE(ends(validate(shot, "--variant dens"), 2, R"(did you mean "dense"?)"));
}

TEST_F(ShotFiles, ErrorsAreAllFoundEachInItsOwnFile) {
  scratch.write("parts/b.json", "{\"layers\": [\n  {\"type\": \"points\", \"cont\": 1}]}");
  const Finished finished = validate(R"({"scene": "parts/b.json"},
{"scene": {"layers": [{"type": "blob"}]}},
{"scene": "gone.json"},
{"scene": "parts/a.json", "form": 1, "set": {"dots.count": -1}, "variants": ["denser"]})");
  for (const std::string message : {"parts/b.json:2:22: error: layers[0].cont: unknown key",
                                    "main.json:2:32: error: shots[1].scene.layers[0].type: unknown type",
                                    "main.json:3:11: error: shots[2].scene: cannot read gone.json",
                                    "main.json:4:27: error: shots[3].form: unknown key",
                                    "main.json:4:60: error: shot#4.dots.count: -1 is out of range",
                                    R"(shots[3].variants: its scene has no variant "denser")"})
    EXPECT_TRUE(ends(finished, 3, message));
}

TEST_F(ShotFiles, AnErrorThatAVariantCausesNamesTheShotsLayer) {
  scratch.write("act.json", R"({"shots": [{"name": "one", "scene": "parts/a.json"}]})");
  scratch.write("main.json", R"({"shots": [{"name": "act", "scene": "act.json"},
    {"name": "end", "scene": {"layers": [{"type": "group", "children": [{"type": "points", "name": "dust"}]}]}}],
    "layers": [{"type": "group"}], "variants": {"bad": {"act.one.dots.count": -1, "act.one.fit": 7}}})");
  const Finished finished = run(scratch, "fxreel validate main.json --set end.dust.size=big");
  for (const char* message : {"main.json:3:79: error: act.one.dots.count: -1 is out of range",
                              "(in parts/a.json)", "error: act.one.fit: ", "error: end.dust.size: "})
    EXPECT_TRUE(ends(finished, 3, message));
  EXPECT_EQ(finished.err.find("layers["), std::string::npos) << finished.err;
}

TEST_F(ShotFiles, ValidateTriesTheVariantsOfShots) {
  scratch.write("b.json", R"({"variants": {"portrait": {"nobody.size": 1}}})");
  EXPECT_TRUE(ends(validate(R"({"scene": "b.json"})"), 3, "b.json:1:28: error: nobody.size"));
}

TEST(ShotKeys, TimesAndNamesMustFit) {
  const auto messages = [](std::string_view first, std::string_view second) {
    return messages_for(sequence_of(flat_shot("red", first) + "," + flat_shot("blue", second)));
  };
  EXPECT_THAT(messages("", R"("from": 2)"),
              ElementsAre(EndsWith(R"(its scene ends at 2 s; give a "duration" to play on past that)")));
  EXPECT_THAT(messages("", R"("duration": 0.75, "transition": "fade")"),
              ElementsAre(EndsWith("it takes 1 s, but the shot lasts only 0.75 s")));
  EXPECT_THAT(messages(R"("duration": 1.5, "transition": "fade")", R"("transition": "fade")"),
              ElementsAre(EndsWith("the shot before has only 0.5 s after its own transition")));
  EXPECT_THAT(messages(R"("name": "a")", R"("name": "a")"),
              ElementsAre(EndsWith("is already taken by a layer or a shot")));
  EXPECT_THAT(messages(R"("duration": 1e6)", ""),
              ElementsAre(EndsWith("this brings the shots to 1000002 s, and the limit is 1000000")));
  EXPECT_THAT(messages_for(sequence_of(R"(3, {"scene": 3}, {})")), testing::SizeIs(3));
}

TEST(ShotKeys, TheParticlesOfShotsThatOverlapAddUp) {
  const auto pair = [](std::string_view transition) {
    return sequence_of(fmt::format(R"({{"scene": {0}}}, {{"scene": {0}, "transition": "{1}"}})",
                                   scene(R"({"type": "points", "count": 15e6})"), transition));
  };
  EXPECT_THAT(messages_for(pair("cut")), testing::IsEmpty());
  EXPECT_THAT(messages_for(pair("wipe")),
              ElementsAre(EndsWith("30000000 particles at once, and the limit is 20000000")));
}

TEST_F(ShotFiles, CirclesDepthAndFilesThatMultiplyAreRefused) {
  const auto refusal = [this] { return run(scratch, "fxreel validate 0.json"); };
  write_tower(2, 3, sequence_of(R"({"scene": "./parts/../0.json"})"));
  EXPECT_TRUE(ends(refusal(), 3, R"(2.json:1:53: error: shots[0].scene: this is circular)"));
  write_tower(8, 1, "{}");
  EXPECT_TRUE(ends(refusal(), 0, "ok"));
  write_tower(9, 1, "{}");
  EXPECT_TRUE(ends(refusal(), 3, "nested more than 8 deep"));
  write_tower(8, 30, "{}");
  EXPECT_TRUE(ends(refusal(), 3, "more than 1000 shots"));
}

}  // namespace
}  // namespace fxreel::test
