#include <gmock/gmock.h>

#include "compose/composer.hpp"
#include "support/golden_fixture.hpp"
#include "support/shot_scenes.hpp"

namespace fxreel::test {
namespace {

constexpr std::string_view lively_scene = R"({
    "canvas": [160, 120], "duration": 3, "background": "#203040", "time_scale": 0.7, "seed": 4,
    "camera": {"zoom": 1.3, "roll": 10, "follow": "ball", "lag": 0.2}, "effects": [{"type": "waves", "amplitude": 3}],
    "layers": [{"type": "hose", "name": "sparks", "position": [80, 30], "rate": 40, "blend": "add"},
               {"type": "body", "name": "ball", "position": [60, 60], "velocity": [20, 0], "children": [{"type": "circle", "radius": 9}]},
               {"type": "rect", "pin": "top_left", "safe_area": true, "size": [30, 9], "color": "gold"}]})";

std::string lively_shot(std::string_view more) {
  return fmt::format(R"({{"scene": {}, {}}})", lively_scene, more);
}

TEST(Shots, PlayEndToEndAndOverlapByTheirTransitions) {
  const LoadedScene loaded =
      load(sequence_of(flat_shot("red", R"("duration": 0.1)") + "," + flat_shot("lime", R"("from": 1.8)") +
                       "," + flat_shot("blue") + "," + flat_shot("white", R"("transition": "cross_fade")")));
  EXPECT_EQ(loaded.scene->settings.duration, 3.8);
  EXPECT_EQ(loaded.scene->shots[3].start, 1.8);
  const std::vector<Image> frames = render_frames(loaded, {0, 1, 2, 3, 37});
  // 0.1 + 0.2 is not 0.3, and yet the cut falls on frame 3.
  const std::array expected{red, green, green, blue, white};
  for (std::size_t i = 0; i < frames.size(); ++i) EXPECT_EQ(pixel_at(frames[i], 0, 0), expected.at(i)) << i;
}

TEST(Shots, AShotIsItsSceneToTheByteOnAnyScreen) {
  for (const std::string fit : {"expand", "contain", "cover"}) {
    const PixelSize size{90, 130};
    const LoadedScene alone = load(lively_scene, {size, {"fps=10", "fit=" + fit}});
    const LoadedScene played = load(sequence_of(flat_shot("red", R"("duration": 0.7)") + "," +
                                                lively_shot(R"("name": "b", "from": 0.4)")),
                                    {size, {"b.fit=" + fit}});
    EXPECT_EQ(render(played, 16), render(alone, 13)) << fit;
    Reel reel(played.scene, played.stage);
    reel.seek({1.6});
    EXPECT_EQ(state_hashes(reel).shots.at(0).own.world, Sample(alone, 1.3).hash()) << fit;
  }
}

TEST(Shots, FillTheFrameBetweenTheScenesBars) {
  const Image image = render(load(sequence_of(R"({"scene": {"canvas": [8, 8], "background": "red", "layers": [
      {"type": "rect", "pin": "top_right", "size": [2, 2]}]}})",
                                              R"("fit": "contain")"),
                                  {PixelSize{80, 80}}));
  EXPECT_EQ(pixel_at(image, 79, 60), black);
  EXPECT_EQ(pixel_at(image, 70, 50), white);
  EXPECT_EQ(pixel_at(image, 69, 50), red);
  EXPECT_EQ(pixel_at(image, 0, 20), red);
}

TEST(Shots, TheScenesLayersLieOverThemAndItsEffectsMoveThem) {
  const std::string text =
      sequence_of(flat_shot("red") + "," + flat_shot("transparent"), R"("background": "blue",
      "layers": [{"type": "rect", "size": [4, 4], "position": [40, 10]}], "time_scale": 2,
      "effects": [{"type": "split_rows", "grid": [1, 2], "start": 2, "duration": 2, "after": "remove"}])");
  const std::vector<Image> frames = render_frames(load(text), {0, 12, 25});
  EXPECT_EQ(pixel_at(frames[0], 40, 10), white);
  EXPECT_EQ(pixel_at(frames[0], 79, 10), red);
  EXPECT_EQ(pixel_at(frames[1], 24, 10), white);
  EXPECT_EQ(pixel_at(frames[1], 63, 10), red);
  EXPECT_EQ(pixel_at(frames[1], 64, 10), blue);
  EXPECT_EQ(pixel_at(frames[2], 0, 0), blue);
  EXPECT_THAT(messages_for(sequence_of(flat_shot("red"), R"("layers": [{"type": "darkness"}])")),
              testing::IsEmpty());
}

std::string nested_sequence() {
  return sequence_of(
      lively_shot(R"("duration": 1)") + "," + lively_shot(R"("duration": 1, "transition": "slide")") +
      fmt::format(R"(, {{"transition": {{"type": "page_turn", "duration": 0.4}}, "scene": {}}})",
                  sequence_of(lively_shot(R"("duration": 0.6)") + "," +
                              lively_shot(R"("from": 2, "transition": "wipe")"))));
}

TEST(Shots, AnyFrameAloneEqualsThatOfAFullRun) {
  const LoadedScene loaded = load(nested_sequence());
  const std::vector<FrameNumber> frames{3, 4, 5, 7, 10, 11, 13, 14, 15, 18};
  for (const Quality quality : {Quality::standard, Quality::final}) {
    const std::vector<Image> run = render_frames(loaded, frames, quality);
    const std::vector<Image> backwards = render_frames(loaded, {13, 7}, quality);
    EXPECT_EQ(backwards[0], run[6]);
    EXPECT_EQ(backwards[1], run[3]);
    EXPECT_EQ(render_frames(loaded, {15}, quality).front(), run[8]);
  }
}

TEST(Shots, MotionBlurNeverReachesAcrossACut) {
  const LoadedScene loaded =
      load(sequence_of(flat_shot("red", R"("duration": 0.32)") + "," + flat_shot("blue")));
  const std::vector<Image> frames = render_frames(loaded, {3, 4}, Quality::final);
  EXPECT_EQ(pixel_at(frames[0], 9, 9), red);
  EXPECT_EQ(pixel_at(frames[1], 9, 9), blue);
}

TEST(Shots, OnlyThoseInViewHaveAWorld) {
  const LoadedScene loaded = load(nested_sequence());
  Reel reel(loaded.scene, loaded.stage);
  const auto worlds_at = [&reel](Seconds time) {
    std::vector<std::string> names;
    reel.seek({time});
    reel.visit([&names](const std::string& prefix, const Reel& /*part*/) { names.push_back(prefix); });
    return names;
  };
  EXPECT_THAT(worlds_at(0.7), testing::ElementsAre("shot#1/", "shot#2/", ""));
  EXPECT_THAT(worlds_at(2), testing::ElementsAre("shot#3/shot#2/", "shot#3/", ""));
  EXPECT_THAT(worlds_at(0.2), testing::ElementsAre("shot#1/", ""));
}

TEST(Shots, OutsideATransitionOneCostsNoExtraPass) {
  const auto passes = [](const std::string& text) {
    return Composer()
        .plan(FrameSampler(load(text, {PixelSize{80, 40}, {"fps=10"}}), Quality::standard).expose(9))
        .passes.size();
  };
  const std::string nested =
      sequence_of(fmt::format(R"({{"scene": {}}})", sequence_of(lively_shot(R"("transition": "wipe")"))));
  EXPECT_EQ(passes(nested), passes(std::string(lively_scene)));
}

using ShotCommands = GoldenFixture;

TEST(Shots, AMovedWindowShowsThatPartOfTheShot) {
  LoadedScene loaded = load(sequence_of(R"({"scene": {"canvas": [8, 4], "layers": [
      {"type": "rect", "size": [1, 1], "position": [4.5, 2.5]}]}})"));
  loaded.stage.window = {{40, 20}, {80, 40}};
  const Image image = render(loaded);
  EXPECT_EQ(pixel_at(image, 19, 19), white);
  EXPECT_EQ(light_in(image), 400);
}

TEST_F(ShotCommands, ACopyKeepsWhatWasSetInAShot) {
  scratch.write("a.json", sequence_of(lively_shot(R"("name": "b")")));
  run_ok(scratch, "fxreel new a.json --set b.sparks.rate=7 -o copy.json");
  EXPECT_EQ(run_ok(scratch, "fxreel inspect copy.json --time 1"),
            run_ok(scratch, "fxreel inspect a.json --time 1 --set b.sparks.rate=7"));
}

TEST_F(ShotCommands, InspectListsThoseInView) {
  scratch.write("a.json", sequence_of(flat_shot("red") + "," +
                                      lively_shot(R"("name": "b", "from": 1, "transition": "fade")")));
  const Value state = run(scratch, "fxreel inspect a.json --time 1.25").json();
  ASSERT_EQ(state.find("shots")->object()->size(), 2U);
  const Value& shot = *state.find("shots")->find("b");
  EXPECT_EQ(*shot.find("time"), Value(1.25));
  EXPECT_EQ(*shot.find("transition"), json_value(R"({"type": "fade", "progress": 0.25})"));
  EXPECT_GT(*shot.find("layers")->find("sparks")->find("count")->number(), 20);
  const auto hash_with = [this](const std::string& options) {
    return run(scratch, "fxreel inspect a.json --time 1.25 " + options).json().text_at("hash");
  };
  EXPECT_EQ(hash_with("--fps 24 --size 160x80"), state.text_at("hash"));
  for (const std::string change :
       {"b.sparks.rate=41", "b.transition.color=red", "b.background=red", "seed=1"})
    EXPECT_NE(hash_with("--set " + change), state.text_at("hash")) << change;
}

TEST_F(ShotCommands, GoldensCoverEachShotAndTransition) {
  const auto shot = [](std::string_view name, std::string_view transition) {
    return fmt::format(R"({{"name": "{}", "transition": "{}", "duration": 2, "scene": {}}})", name,
                       transition, scene(box, R"("canvas": [80, 40])"));
  };
  scratch.write("fx/a.json", sequence_of(shot("a", "cut") + "," + shot("b", "slide") + "," +
                                         shot("c", "cut") + "," + shot("d", "fade")));
  record();
  EXPECT_EQ(scratch.files("gold").size(), 7U);  // four shots, two transitions and the manifest
  EXPECT_TRUE(ends(check("--audit"), 0, "the pixels guard 4 layers"));
  EXPECT_TRUE(ends(check("--set c.box.color=red"), 1, "layer c/box: simulation changed"));
  EXPECT_TRUE(ends(check("--set b.transition.direction=up"), 1, "layer b: simulation changed"));
}

}  // namespace
}  // namespace fxreel::test
