// When effects play, and how scenes, options and hashes deal with them.

#include "world/effect_keys.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/scenes.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr double absent = -1;

/// At each time, in a scene that ends at 10.
void expect_progress(const EffectKeys& keys, const std::vector<Seconds>& times,
                     const std::vector<double>& expected) {
  std::vector<double> found;
  for (const Seconds time : times) {
    const std::optional<Playhead> playhead = keys.playhead_at(time, 10);
    found.push_back(playhead ? playhead->progress : absent);
  }
  EXPECT_THAT(found, testing::Pointwise(DoubleNear(1e-9), expected));
}

TEST(EffectKeys, ProgressRunsOverTheDurationAndThenIsRemovedOrHeld) {
  expect_progress({.start = 1, .duration = 2}, {0.9, 1, 1.5, 3, 4}, {absent, 0, 0.25, absent, absent});
  expect_progress({.start = 1, .duration = 2, .before = Idle::hold, .after = Idle::hold}, {0, 3, 9},
                  {0, 1, 1});
  expect_progress({.start = 1, .duration = 0, .after = Idle::hold}, {0.9, 1}, {absent, 1});
  expect_progress({.start = 0.1, .duration = 0.2}, {0.3}, {absent});  // though 0.3 - 0.1 < 0.2
}

TEST(EffectKeys, WithoutADurationItLastsToTheEndInclusive) {
  expect_progress({.start = 2}, {4, 10, 10.1}, {0.25, 1, absent});
}

TEST(EffectKeys, ReversalPlaysTheEasedCurveBackwards) {
  expect_progress({.ease = *Ease::named("quad_in"), .reverse = true}, {0, 2, 10}, {1, 0.64, 0});
}

TEST(EffectKeys, Repetition) {
  expect_progress({.duration = 2, .repeat = Repeat::loop}, {0.5, 2, 100.5}, {0.25, 0, 0.25});
  expect_progress({.duration = 2, .repeat = Repeat::loop, .plays = 2}, {3.5, 4}, {0.75, absent});
  expect_progress({.duration = 2, .repeat = Repeat::ping_pong, .plays = 2, .after = Idle::hold},
                  {0.5, 2, 2.5, 7}, {0.25, 1, 0.75, 0});
}

TEST(EffectKeys, TheyFollowTheLayersClockToTheScenesEnd) {
  // The scene's clock ends at 4 and the layer's at 2; at output time 1.5 it reads 1, which is half way.
  const Image image =
      render(scene(R"({"type": "group", "time_offset": 1.5, "children": [{"type": "rect", "time_offset": 0.5,
                                       "effects": [{"type": "turn_off_tiles", "grid": [8, 8]}]}]})",
                   R"("canvas": [32, 32], "duration": 2, "time_scale": 2)"),
             90);
  EXPECT_EQ(light_in(image), 512);
}

TEST(Effects, ErrorsAreLocatedAndAllReported) {
  EXPECT_THAT(
      messages_for(R"({"layers": [{"type": "rect", "name": "a", "effects": [
{"type": "riple"},
{"type": "ripple", "amplitud": 1, "name": "a"},
{"type": "flip_x", "grid": [513, 1]},
3]}], "effects": [
{"start": 1},
{"type": "lens", "plays": 2}]})"),
      ElementsAre(
          HasSubstr(
              R"(2:10: error: layers[0].effects[0].type: unknown type "riple"; did you mean "ripple"?)"),
          HasSubstr(R"(3:20: error: layers[0].effects[1].amplitud: unknown key; did you mean "amplitude"?)"),
          HasSubstr("layers[0].effects[1].name: the name \"a\" is already taken"),
          HasSubstr("layers[0].effects[2].grid[0]: 513 is out of range"),
          HasSubstr("layers[0].effects[3]: expected an effect"),
          HasSubstr("effects[0]: the key \"type\" is missing"), HasSubstr("warning: effects[1].plays")));
}

std::string rippled(int on_layer, int on_scene) {
  return scene(
      fmt::format(
          R"({{"type": "rect", "name": "bg", "effects": [{{"type": "ripple", "name": "drop", "amplitude": {}}}]}},
                              {{"type": "rect", "name": "plain"}})",
          on_layer),
      fmt::format(R"("effects": [{{"type": "waves", "name": "sway", "amplitude": {}}}])", on_scene));
}

TEST(Effects, OptionsReachThemByPathAndByName) {
  const auto hash_with = [](const std::string& option) {
    return Sample(load(rippled(1, 1), {.set = {option}}), 1).hash();
  };
  for (const std::string key : {"bg.effects[0]", "drop", "*.effects[0]"})
    EXPECT_EQ(hash_with(key + ".amplitude=2"), Sample(load(rippled(2, 1)), 1).hash()) << key;
  for (const std::string key : {"effects[0]", "sway"})
    EXPECT_EQ(hash_with(key + ".amplitude=2"), Sample(load(rippled(1, 2)), 1).hash()) << key;
  EXPECT_THAT(messages_for(rippled(1, 1), {.set = {"bg.effects[1].amplitude=2"}}),
              ElementsAre(HasSubstr("nothing at")));
}

TEST(Effects, TheyChangeTheHashOfTheirOwnerAlone) {
  const Sample first(load(rippled(1, 1)), 1);
  const Sample other_layer(load(rippled(2, 1)), 1);
  const Sample other_scene(load(rippled(1, 2)), 1);
  EXPECT_NE(first.hash("bg"), other_layer.hash("bg"));
  EXPECT_EQ(first.hash("plain"), other_layer.hash("plain"));
  EXPECT_EQ(first.hash("bg"), other_scene.hash("bg"));
  EXPECT_NE(first.hash(), other_scene.hash());
  EXPECT_NE(first.hash("bg"), Sample(load(rippled(1, 1)), 2).hash("bg"));
  EXPECT_EQ(first.hash("plain"), Sample(load(rippled(1, 1), {.set = {"bg.effects=[]"}}), 1).hash("bg"));
}

TEST(Effects, APresetKeepsItsEffectsAndLendsThemItsUsersName) {
  const Scratch scratch;
  const std::string preset = scratch.write("preset.json", rippled(1, 1));
  const std::string text =
      scene(fmt::format(R"({{"preset": "{0}", "name": "a"}}, {{"preset": "{0}", "name": "b"}})", preset));
  const Sample plain(load(text), 1);
  const Sample changed(load(text, {.set = {"a/sway.amplitude=2", "b/drop.amplitude=2"}}), 1);
  EXPECT_NE(plain.hash("a"), changed.hash("a"));
  EXPECT_EQ(plain.hash("b"), changed.hash("b"));
  EXPECT_EQ(plain.hash("a/bg"), changed.hash("a/bg"));
  EXPECT_NE(plain.hash("b/bg"), changed.hash("b/bg"));
}

}  // namespace
}  // namespace fxreel::test
