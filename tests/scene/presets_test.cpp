// Presets, variants and overrides: all that edits a document before it is bound.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "scene/document.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> names_in(const LoadedScene& loaded) {
  std::vector<std::string> names;
  for (const SceneLayer& layer : loaded.scene->layers) names.push_back(layer.name);
  return names;
}

std::size_t count_of(const LoadedScene& loaded, std::string_view name) {
  return Sample(loaded, 0).particles(name).size();
}

std::string failure_of(const std::string& file) {
  try {
    load_file(file);
  } catch (const InvalidInput& invalid) {
    return invalid.what();
  }
  return "";
}

TEST(Names, AnUnnamedLayerIsCalledByParentTypeAndOrdinal) {
  EXPECT_THAT(
      names_in(load(scene(R"({"type": "rect"}, {"type": "rect", "name": "a", "children": [{"type": "rect"}]},
                                     {"type": "circle"}, {"type": "rect"})"))),
      ElementsAre("rect#1", "a", "a/rect#1", "circle#1", "rect#2"));
}

TEST(Presets, WhatALayerCannotTakeFromASceneIsNamed) {
  const Scratch scratch;
  const std::string filmed =
      scratch.write("filmed.json", scene(R"({"type": "rect"})", R"("camera": {"zoom": 2})"));
  EXPECT_THAT(messages_for(scene(fmt::format(R"({{"preset": "{}"}})", filmed))),
              ElementsAre(HasSubstr(R"(warning: layers[0].preset: a layer leaves out the "camera")")));
}

TEST(Presets, EveryBuiltInOneIsDescribedAndShowsSomething) {
  ASSERT_THAT(built_in_preset_names(), testing::Contains("motes"));
  for (const std::string& name : built_in_preset_names()) {
    const Value root = built_in_preset(name).root;
    EXPECT_THAT(root.text_at("description"), testing::EndsWith(".")) << name;
    EXPECT_NE(root.find("tags"), nullptr) << name;
    const FrameNumber frame =
        std::min<FrameNumber>(load_file(name).scene->settings.frame_count() * 2 / 5, 60);
    EXPECT_GT(difference(render(load_file(name), frame), render(load_file(name, {.set = {"layers=[]"}}))), 30)
        << name;
  }
}

TEST(Presets, ALayersOwnKeysWinThroughAChain) {
  const Scratch scratch;
  scratch.write("fx/base.json", R"({"version": 1, "type": "points", "count": 7, "size": 5})");
  scratch.write("fx/large.json", R"({"preset": "base.json", "size": 9})");
  const std::string file =
      scratch.write("s.json", scene(R"({"name": "p", "preset": "fx\\large.json", "color": "red"})"));
  EXPECT_EQ(
      Sample(load_file(file), 1).hash(),
      Sample(load(scene(R"({"name": "p", "type": "points", "count": 7, "size": 9, "color": "red"})")), 1)
          .hash());
  EXPECT_EQ(count_of(load_file(scratch.path("fx/large.json")), "points#1"), 7U);
}

TEST(Presets, FilesInOneAreRelativeToIt) {
  const Scratch scratch;
  scratch.write("fx/dot.png", Image({1, 1}, green));
  scratch.write("fx/card.json", R"({"type": "image", "file": "dot.png", "size": "frame"})");
  EXPECT_EQ(render(load_file(scratch.write("s.json", scene(R"({"preset": "fx/card.json"})")))).at(9, 9),
            green);
}

TEST(Presets, OneWithNamedLayersCanBeUsedTwice) {
  const LoadedScene loaded =
      load(scene(R"({"name": "a", "preset": "snow"}, {"name": "b", "preset": "snow"})"),
           {.set = {"b/near.count=3"}});
  EXPECT_THAT(names_in(loaded), ElementsAre("a", "a/far", "a/near", "b", "b/far", "b/near"));
  EXPECT_EQ(count_of(loaded, "b/near"), 3U);
  EXPECT_GT(count_of(loaded, "a/near"), 3U);
}

TEST(Presets, TheirClockStartsWithThem) {
  const Sample sample(
      load(scene(R"({"name": "a", "preset": "motes", "start": 2}, {"name": "b", "type": "points", "start": 2},
                                    {"name": "c", "preset": "motes", "start": 2, "time_offset": 0.5})")),
      3);
  EXPECT_EQ(sample.moment("a").time, 1);
  EXPECT_EQ(sample.moment("b").time, 3);
  EXPECT_EQ(sample.moment("c").time, 2.5);
}

TEST(Presets, ErrorsPointIntoTheirFile) {
  const Scratch scratch;
  scratch.write("bad.json", "{\"type\": \"points\",\n \"cont\": 1}");
  EXPECT_EQ(failure_of(scratch.write("s.json", scene(R"({"preset": "bad.json"}, {"preset": "bad.json"})"))),
            scratch.path("bad.json") + R"(:2:2: error: layers[0].cont: unknown key; did you mean "count"?)");
  scratch.write("bad.json", R"({"layer": [{"type": "points"}]})");
  EXPECT_THAT(failure_of(scratch.path("s.json")),
              HasSubstr(R"(bad.json:1:1: error: a preset needs "layers")"));
  EXPECT_THAT(messages_for(scene(R"({"preset": "snwo"})")),
              ElementsAre(HasSubstr(R"(did you mean "snow"?)")));
}

TEST(Presets, CyclesAndEndlessGrowthAreRefused) {
  const Scratch scratch;
  scratch.write("b.json", R"({"type": "group", "children": [{"preset": "./a.json"}]})");
  EXPECT_THAT(failure_of(scratch.write("a.json", R"({"preset": "b.json"})")), HasSubstr("includes itself"));

  scratch.write("0.json", R"({"type": "group"})");
  for (int level = 1; level <= 12; ++level) {
    const std::string use = fmt::format(R"({{"preset": "{}.json"}},)", level - 1);
    scratch.write(fmt::format("{}.json", level), scene(fmt::format("{0}{0}{0}{0}{0}{0}", use)));
  }
  EXPECT_THAT(failure_of(scratch.path("12.json")), HasSubstr("more than 50000 layers"));
}

TEST(Variants, ApplyByOrientationThenDeviceThenNameThenOption) {
  const std::string text = scene(R"({"type": "points", "name": "p", "count": 1})", R"("variants": {
      "busy": {"p.count": 4}, "ipad": {"p.count": 3}, "portrait": {"p.count": 2, "canvas": [320, 480]}})");
  const auto device = DeviceChoice::parse;
  EXPECT_EQ(count_of(load(text, {device("iphone")}), "p"), 1U);
  EXPECT_EQ(count_of(load(text, {PixelSize{100, 200}}), "p"), 2U);
  EXPECT_EQ(load(text, {device("iphone:portrait")}).stage.frame, (Rect{{0, 0}, {320, 480}}));
  EXPECT_EQ(count_of(load(text, {device("ipad:portrait")}), "p"), 3U);
  EXPECT_EQ(count_of(load(text, {device("ipad:portrait"), {}, {"busy"}}), "p"), 4U);
  EXPECT_EQ(count_of(load(text, {device("ipad:portrait"), {"p.count=5"}, {"busy"}}), "p"), 5U);
  EXPECT_EQ(load(text, {device("iphone"), {}, {"portrait"}}).screen.size, (PixelSize{320, 480}));
  EXPECT_THAT(messages_for(text, {.variants = {"bussy"}}), ElementsAre(HasSubstr(R"(did you mean "busy"?)")));
}

TEST(Overrides, ReachTopLevelKeysLayersListsAndEveryLayer) {
  const std::string written =
      scene(R"({"type": "points", "name": "a.b"}, {"type": "gradient", "name": "g", "colors": ["red", "red"],
      "children": [{"type": "points", "name": "c"}]}, {"type": "circle", "name": "background"})");
  const std::string meant = scene(R"({"type": "points", "name": "a.b", "count": 9, "size": [1, 2]},
      {"type": "gradient", "name": "g", "colors": ["red", "blue"], "children": [{"type": "points", "name": "c", "count": 9}]},
      {"type": "circle", "name": "background", "stroke": {"width": 3}})",
                                  R"("seed": 4)");
  const LoadOptions setup{
      .set = {"seed=4", "*.count=9", "a.b.size=[1,2]", "g.colors[1]=#00f", "background.stroke.width=3"}};
  EXPECT_EQ(Sample(load(written, setup), 1).hash(), Sample(load(meant), 1).hash());
}

TEST(Overrides, CanSwapAPresetOrAFile) {
  const Scratch scratch;
  scratch.write("blue.png", Image({1, 1}, blue));
  const std::string file = scratch.write(
      "s.json", scene(R"({"name": "i", "type": "image", "file": "gone.png", "size": "frame"})"));
  EXPECT_EQ(render(load_file(file, {.set = {"i.file=blue.png"}})).at(0, 0), blue);
  EXPECT_THAT(names_in(load(scene(R"({"name": "p", "preset": "motes"})"), {.set = {"p.preset=snow"}})),
              ElementsAre("p", "p/far", "p/near"));
}

TEST(Overrides, OneThatMatchesNothingIsAnError) {
  const std::string text = scene(R"({"type": "points", "name": "motes"})");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"mots.count=1", R"(did you mean "motes"?)"},
      {"motes.cuont=1", R"(did you mean "count"?)"},
      {"*.radius=1", "no layer has radius"},
      {"sede=1", R"(did you mean "seed"?)"},
      {"motes=1", "name one of its keys"},
      {"motes.palette[3]=red", "nothing at palette[3]"},
      {"motes.size[x]=1", "not a path"},
      {"motes.count=-1", "out of range"},
  };
  for (const auto& [option, words] : cases)
    EXPECT_THAT(messages_for(text, {.set = {option}}), ElementsAre(HasSubstr(words)));
}

}  // namespace
}  // namespace fxreel::test
