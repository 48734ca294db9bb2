#include "preview/highlight.hpp"

#include <gmock/gmock.h>

#include "preview/loop_plan.hpp"
#include "render/view.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {
namespace {

Highlight highlight_of(std::string_view layers, std::string_view settings = "") {
  return find_highlight(load(scene(layers, settings)), Framing::automatic, shared_renderer());
}

void expect_view(const Highlight& highlight, Vec2 center, double height) {
  ASSERT_TRUE(highlight.view);
  EXPECT_NEAR(highlight.view->center().x, center.x, 4);
  EXPECT_NEAR(highlight.view->center().y, center.y, 4);
  EXPECT_NEAR(highlight.view->size().y, height, 0.1 * height);
  EXPECT_NEAR(highlight.view->size().x / highlight.view->size().y, 1.5, 0.05);
}

TEST(Highlights, ASmallEffectIsFramedWithAMargin) {
  expect_view(highlight_of(R"({"type": "rect", "size": [60, 100], "position": [150, 200]})"), {150, 200},
              116);
}

TEST(Highlights, WhatFillsItsFrameKeepsIt) {
  EXPECT_FALSE(highlight_of(R"({"type": "points", "count": 300, "max_alpha": 1})").view);
  // A band along one edge was put there on purpose.
  EXPECT_FALSE(highlight_of(R"({"type": "rect", "size": [480, 40], "pin": "bottom"})").view);
}

TEST(Highlights, WhatLiesAtTheCornerOrOutsideIsFound) {
  expect_view(highlight_of(R"({"type": "rect", "size": [100, 100]})"), {0, 0}, 116);
  expect_view(highlight_of(R"({"type": "rect", "size": [200, 200], "position": [2000, -900]})"), {2000, -900},
              232);
}

TEST(Highlights, TheStillIsTakenAtTheFullest) {
  const Highlight highlight = highlight_of(R"({"type": "circle", "position": [240, 160], "radius":
      {"keys": [{"t": 2, "value": 0}, {"t": 3, "value": 150}, {"t": 3.5, "value": 0}]}})");
  EXPECT_EQ(highlight.frame, 180);
  EXPECT_EQ(highlight.loop_start, 2);
  EXPECT_EQ(highlight.loop_length, 1.5);
  EXPECT_FALSE(highlight.steady);
}

TEST(Highlights, AFireBeatsTheLargerSmokeThatItLeaves) {
  const Highlight highlight = highlight_of(R"({"type": "circle", "position": [240, 160], "color": "#282828",
      "radius": {"keys": [{"t": 0, "value": 90}, {"t": 2, "value": 130}, {"t": 3, "value": 0}]}},
      {"type": "circle", "position": [240, 160], "radius": 12, "color": "orange", "start": 0.2, "end": 0.7})");
  EXPECT_THAT(highlight.frame, testing::AllOf(testing::Ge(12), testing::Lt(42)));
}

TEST(Highlights, ATransitionIsShownOnlyIfNothingElseHappens) {
  const auto frame_with = [](std::string_view alpha) {
    return highlight_of(R"({"type": "rect", "size": "frame", "color": "navy"},
        {"type": "points", "size": 9, "max_alpha": )" +
                            std::string(alpha) + "}",
                        R"("effects": [{"type": "turn_off_tiles", "start": 4}])")
        .frame;
  };
  EXPECT_GT(frame_with("0"), 240);
  EXPECT_LE(frame_with("1"), 240);
}

TEST(Highlights, ABriefLateFlashIsNotMissed) {
  const Highlight highlight =
      highlight_of(R"({"type": "rect", "size": "frame", "start": 40, "end": 40.1})", R"("duration": 60)");
  EXPECT_TRUE(highlight.visible);
  EXPECT_THAT(highlight.frame, testing::AllOf(testing::Ge(2400), testing::Lt(2406)));
  EXPECT_LE(highlight.loop_start, 40);
  EXPECT_GE(highlight.loop_start + highlight.loop_length, 40.1);
}

TEST(Highlights, BlackOnBlackGetsALightBackdropUnlessTheSceneChoseOne) {
  constexpr std::string_view soot =
      R"({"type": "circle", "radius": 50, "position": [240, 160], "color": "black"})";
  EXPECT_TRUE(highlight_of(soot).too_dark);
  EXPECT_TRUE(highlight_of(soot).visible);
  EXPECT_FALSE(highlight_of(soot, R"("background": "#040404")").too_dark);
  EXPECT_FALSE(highlight_of(R"({"type": "points"})").too_dark);
  EXPECT_FALSE(highlight_of(R"({"type": "group"})").visible);
}

LoopPlan loop_of(std::string_view layers) {
  const LoadedScene loaded = load(scene(layers, R"("canvas": [96, 64])"));
  return plan_loop(loaded, find_highlight(loaded, Framing::automatic, shared_renderer()), false);
}

TEST(PreviewLoops, AreExactWhereThatChangesLittle) {
  const LoopPlan jet =
      loop_of(R"({"type": "hose", "position": [48, 8], "rate": 200, "life": 0.5, "speed": 80})");
  ASSERT_EQ(jet.frames, first_frames(40));
  const std::vector<Image> images = render_frames(jet.loaded, {0, 1, 40});
  EXPECT_NE(images[0], images[1]);
  EXPECT_EQ(images[0], images[2]);

  // In two seconds these would twinkle five times as fast.
  const LoopPlan motes = loop_of(R"({"type": "points", "life": 10})");
  EXPECT_FALSE(motes.loaded.scene->loop);
  EXPECT_EQ(motes.frames.size(), 40);
  ASSERT_EQ(motes.lead_in.size(), 13);
  EXPECT_EQ(motes.lead_in.back() + 1, motes.frames.front());
}

TEST(PreviewLoops, ShowABurstFromItsStartWithNoDissolve) {
  const LoopPlan burst = loop_of(
      R"({"type": "hose", "position": [48, 8], "rate": 0, "bursts": [{"count": 50}], "life": 1, "speed": 40})");
  EXPECT_EQ(burst.frames.front(), 0);
  EXPECT_THAT(burst.lead_in, testing::IsEmpty());
}

/// Of the first layer's first effect, in a plan's scene.
double waves_a_second(const LoopPlan& plan) {
  const SceneEffect& effect = plan.loaded.scene->layers.front().effects.front();
  const std::unique_ptr<Effect> defaults = effect.type.make();
  const Value keys = table_of(*effect.type.copy(*effect.behaviour)).changes_from(table_of(*defaults), 0);
  return *keys.find("waves")->number() / effect.keys.duration.value_or(plan.loaded.scene->settings.duration);
}

TEST(PreviewLoops, KeepThePaceOfEffects) {
  const auto rippling = [](const std::string& keys) {
    return loop_of(R"({"type": "rect", "size": "frame", "effects": [{"type": "ripple", "amplitude": 1, )" +
                   keys + "}]}");
  };
  const LoopPlan quick = rippling(R"("waves": 10)");
  EXPECT_TRUE(quick.loaded.scene->loop);
  EXPECT_NEAR(waves_a_second(quick), 2, 1e-3);

  // The loop that was tried would have had a whole wave in its two seconds.
  const LoopPlan slow = rippling(R"("waves": 1, "duration": 5)");
  EXPECT_FALSE(slow.loaded.scene->loop);
  EXPECT_DOUBLE_EQ(waves_a_second(slow), 0.2);
}

TEST(Views, ShowAnyPartOfTheWorldAndMoveNothing) {
  const LoadedScene loaded = load(scene(R"(
      {"type": "rect", "size": [10, 10], "pin": "bottom_left", "color": "red"},
      {"type": "rect", "size": [10, 10], "position": [-5, -5], "color": "blue"})",
                                        R"("canvas": [40, 40])"));
  const Image image = render(seen_through(loaded, parse_view("-10,-5,20,10").value()));
  EXPECT_EQ(pixel_at(image, 20, 20), red);
  EXPECT_EQ(pixel_at(image, 39, 39), red);
  EXPECT_EQ(pixel_at(image, 0, 0), blue);
  EXPECT_EQ(pixel_at(image, 19, 20), black);
  for (const char* bad : {"1,2,3", "0,0,0,5", "a,b,c,d", "0,0,1e9,1"}) EXPECT_FALSE(parse_view(bad)) << bad;
}

}  // namespace
}  // namespace fxreel::test
