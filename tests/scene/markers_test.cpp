#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/hose_scenes.hpp"
#include "support/pictures.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {
namespace {

constexpr std::string_view cues = R"("tempo": 120, "markers": {"drop": "4 beats", "hit-2": "drop + 0.5"})";

Seconds start_given(std::string_view time) {
  return *load(scene(fmt::format(R"({{"type": "rect", "start": "{}"}})", time), cues))
              .scene->layers.front()
              .keys.start;
}

TEST(Markers, ATimeIsASumOfMarkersBeatsAndSeconds) {
  const std::vector<std::pair<std::string_view, Seconds>> cases{
      {"3 beats", 1.5},     {"1 Beat", 0.5},      {"2b", 1},        {"-1 beat", -0.5},
      {"drop", 2},          {"hit-2", 2.5},       {"hit-2-2", 0.5}, {" drop+1 beat - 0.25s ", 2.25},
      {"drop + 1e-1", 2.1}, {"hit-2 - drop", 0.5}};
  for (const auto& [text, time] : cases) EXPECT_DOUBLE_EQ(start_given(text), time) << text;
}

TEST(Markers, WhatIsWrongIsNamed) {
  const auto complaints = [](std::string_view keys, std::string_view settings = cues) {
    return messages_for(scene(hose(keys), settings));
  };
  EXPECT_THAT(complaints(R"("start": "dorp + 1")"),
              one_message(R"(layers[0].start: no marker is called "dorp"; did you mean "drop"?)"));
  EXPECT_THAT(complaints(R"("warmup": "drop")"), one_message("this is a length of time"));
  EXPECT_THAT(complaints(R"("start": "drop + drop")"), one_message("one marker"));
  EXPECT_THAT(complaints(R"("start": "2 beats")", ""), one_message(R"(beats need the scene's "tempo")"));
  EXPECT_THAT(complaints(R"("seed": 0)", R"("markers": {"a": 1, "b": "b"})"),
              one_message(R"(markers.b: no marker is called "b")"));
}

TEST(Markers, MovingOneMovesACutAFlashAndABurstOnEveryClock) {
  const std::string text =
      scene(R"({"type": "rect", "name": "flash", "time_offset": 0.3, "opacity": {"keys": [
      {"t": "drop", "value": 0}, {"t": "drop", "value": 1}, {"t": "drop + 1 beat", "value": 0}]}})",
            std::string(cues) + R"(, "time_scale": 0.5, "shots": [{"end": "drop", "scene": {"layers": []}},
      {"duration": "8 beats", "from": 1, "scene": {"layers": [{"type": "hose", "name": "h", "life": 9, "bursts": [{"t": "hit-2"}]}]}}])");
  for (const Seconds drop : {2.0, 3.25}) {
    const LoadedScene loaded = load(text, {.set = {fmt::format("markers.drop={}", drop)}});
    const SceneShot& second = loaded.scene->shots.back();
    EXPECT_EQ(second.start, drop);
    EXPECT_EQ(loaded.scene->settings.duration, drop + 4);
    EXPECT_EQ(Sample(loaded, drop - 0.01).moment("flash").opacity, 0);
    EXPECT_NEAR(Sample(loaded, drop + 0.25).moment("flash").opacity, 0.5, 1e-9);
    EXPECT_NEAR(Sample({.scene = second.scene, .stage = second.stage}, 2).particles("h").at(0).age, 0.5,
                1e-9);
  }
}

class Controls : public testing::Test {
 protected:
  std::string use(std::string_view keys) const {
    return scene(fmt::format(R"({{"preset": "{}", "name": "fx", {}}})", file, keys));
  }
  static Particle spark(const LoadedScene& loaded, std::string_view name = "fx/sparks") {
    return Sample(loaded, 1).particles(name).at(0);
  }

  Scratch scratch;
  std::string file = scratch.write("fx.json", R"({"markers": {"go": 0.25}, "controls": {
      "color": {"default": "#ff0000", "recolors": ["*"]},
      "size": {"default": 1, "max": 9, "scales": ["root.scale"]},
      "intensity": {"default": 2, "scales": ["sparks.bursts"]},
      "word": {"sets": ["mark.text"], "with": {"mark.type": "text", "mark.radius": null}}},
    "layers": [{"type": "group", "name": "root", "scale": 1, "children": [{"type": "circle", "name": "mark", "radius": 4},
      {"type": "hose", "name": "sparks", "bursts": [{"t": "go", "count": 5}], "life": 9, "color": "#80000080"}]}]})");
};

TEST_F(Controls, AreGivenAsKeysInASetOrByAnOption) {
  for (const LoadedScene& loaded :
       {load(use(R"("color": "blue", "size": 2)")), load(use(R"("set": {"color": "blue", "size": 2})")),
        load(use(R"("color": "white", "size": 0)"), {.set = {"fx.color=blue", "fx.size=2"}})}) {
    EXPECT_EQ(to_hex(spark(loaded).color), "#00008080");
    EXPECT_EQ(spark(loaded).size, 16);
  }
  EXPECT_EQ(spark(load_file(file, {.set = {"size=3"}}), "sparks").size, 24);
  EXPECT_EQ(Sample(load(use(R"("intensity": 3)")), 1).particles("fx/sparks").size(), 8U);
  EXPECT_EQ(load(use(R"("word": "HI")")).scene->layers.at(1).type.name, "text");
}

TEST_F(Controls, ASetReachesOnlyItsOwnPresetAndWinsOverControls) {
  const LoadedScene loaded = load(scene(fmt::format(
      R"({{"preset": "{0}", "name": "fx", "color": "blue", "set": {{"sparks.color": "lime", "*.life": 2}}}},
      {{"preset": "{0}", "name": "other"}})",
      file)));
  EXPECT_EQ(to_hex(spark(loaded).color), "#00ff00ff");
  EXPECT_EQ(Sample(loaded, 3).particles("fx/sparks").size(), 0U);
  EXPECT_EQ(Sample(loaded, 3).particles("other/sparks").size(), 5U);
  EXPECT_EQ(spark(load(use(R"("set": {"sparks.size": 1})"), {.set = {"fx/sparks.size=5"}})).size, 5);
}

TEST_F(Controls, APresetsMarkersRunOnItsOwnClock) {
  EXPECT_NEAR(spark(load(use(R"("start": 0.5)"))).age, 0.25, 1e-9);
  EXPECT_NEAR(spark(load(use(R"("markers": {"go": 0.9})"))).age, 0.1, 1e-9);
}

TEST_F(Controls, WhatIsWrongIsNamed) {
  EXPECT_THAT(messages_for(use(R"("size": 10)")),
              one_message("fx.size: 10 is out of range; it must be from 0 to 9"));
  EXPECT_THAT(messages_for(use(R"("color": "bleu")")), one_message(R"(fx.color: unknown colour "bleu")"));
  EXPECT_THAT(messages_for(use(R"("set": {"sprks.rate": 1})")),
              one_message(R"("fx" has nothing at sprks.rate; did you mean "sparks"?)"));
}

}  // namespace

}  // namespace fxreel::test
