#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/text.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

TEST(SceneErrors, AreAllReportedInOneRunWithTheirPlaces) {
  EXPECT_THAT(
      messages_for(R"({
  "durration": 3, /* é */ "fit": "crop",
  "layers": [
    {"type": "points", "cuont": 5, "size": -1, "life": "long"},
    {"type": "circel", "opacity": 2},
    {"type": "image", "file": "gone.png", "file": "gone.png"},
    {"type": "rect", "color": {"keys": [{"t": 0, "value": "reed", "ease": "sine"}]}},
    7
  ]
})"),
      ElementsAre(
          R"(scene.json:2:3: error: durration: unknown key; did you mean "duration"?)",
          R"(scene.json:2:34: error: fit: unknown value "crop"; choose expand, contain or cover)",
          R"(scene.json:4:24: error: layers[0].cuont: unknown key; did you mean "count"?)",
          "scene.json:4:44: error: layers[0].size: -1 is out of range; it must be from 0 to 1000000",
          R"(scene.json:4:56: error: layers[0].life: expected a number or [min, max], found "long")",
          R"(scene.json:5:14: error: layers[1].type: unknown type "circel"; did you mean "circle"?)",
          "scene.json:5:35: error: layers[1].opacity: 2 is out of range; it must be from 0 to 1",
          "scene.json:6:31: error: layers[2].file: cannot read gone.png: No such file or directory",
          "scene.json:6:43: error: layers[2].file: duplicate key; it is first given on line 6",
          StartsWith("scene.json:6:51: error: layers[2].file: cannot read"),
          R"(scene.json:7:59: error: layers[3].color.keys[0].value: unknown colour "reed"; did you mean "red"?)",
          StartsWith(R"(scene.json:7:75: error: layers[3].color.keys[0].ease: unknown value "sine")"),
          StartsWith("scene.json:8:5: error: layers[4]: expected a layer")));
}

TEST(SceneErrors, ANewerVersionIsTheOnlyOne) {
  EXPECT_THAT(
      messages_for(R"({"version": 2, "holograms": true})"),
      ElementsAre(testing::AllOf(StartsWith("scene.json:1:13: error: version:"), HasSubstr("newer fxreel"))));
}

TEST(SceneErrors, BrokenJsonIsLocated) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"{\n  \"seed\": 1\n  \"fps\": 30\n}", "3:3: error: .*comma"},
      {"{\"seed\": 1", "1:11: error: .*end of input"},
      {"", "1:1: error: this file is empty"},
      {R"({"seed": 1, "fps": 29,97})", "1:23: error: .*decimal point"},
      {R"({"duration": .5})", "1:14: error: .*digit before its point"},
      {R"({"duration": +5})", "1:14: error: .*no plus sign"},
      {R"({"duration": 05})", "1:15: error: .*leading zeros"},
      {R"({"duration": 5s})", "1:15: error: .*units are left out"},
      {R"({"duration": NaN})", "1:14: error: .*NaN is no finite number"},
      {R"({"hdr": True})", "1:9: error: .*true in lower case"},
      {R"({"fit": fill})", R"(1:9: error: .*as in "fill")"},
      {R"({"background": #fff})", "1:16: error: .*colour needs double quotes"},
      {"{“seed”: 1}", "1:2: error: .*not curly"},
      {"{'seed': 1}", "1:2: error: .*not single"},
      {"{\"seed\":\u00A01}", "1:9: error: .*no-break space"},
      {"```json\n{}\n```", "1:1: error: .*Markdown"},
      {"{\n<<<<<<< HEAD\n}", "2:1: error: .*merge conflict"},
      {"{\"fit\": \"cover,\n}", "1:16: error: .*no closing quote"},
      {"{seed: 1}", "1:2: error: .*double quotes"},
      {"{\"seed\": 1} /* open", "1:13: error: .*never closed"},
      {"{\"seed\": 1e999}", "1:10: error: .*overflow"},
      {"{\"tags\": [,]}", "1:11: error: "},
      {"{\"description\": \"caf\xE9 noir\"}", "1:2[12]: error: .*UTF-8"},
      {R"({"description": "art\sky.png"})", "1:22: error: .*backslash"},
      {std::string("{}\0{", 4), "1:3: error: .*zero byte"},
      {"[]", "1:1: error: expected a scene"},
      {std::string(100'000, '['), "1:129: error: nested more than 128"},
  };
  for (const auto& [text, pattern] : cases) {
    EXPECT_THAT(messages_for(text), ElementsAre(testing::ContainsRegex("^scene.json:" + pattern)));
  }
}

TEST(SceneErrors, AShotsLayerAsReportsNameItIsTurnedIntoAKey) {
  EXPECT_THAT(messages_for(R"({"shots": [{"scene": {}}, {"name": "end", "scene": {}}]})",
                           {.set = {"end/box.color=red"}}),
              ElementsAre(HasSubstr("write it as end.box.color")));
}

TEST(SceneErrors, KeysThatContradictEachOtherAreNamed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"type": "rect", "start": 2, "end": 1})", "layers[0].end: it ends at 1, before it starts at 2"},
      {R"({"type": "points", "size": [3, 1]})", "layers[0].size: a range is [min, max]"},
      {R"({"type": "points", "count": 1.5})", "layers[0].count: expected a whole number, found 1.5"},
      {R"({"type": "points", "count": true})", "layers[0].count: expected a whole number, found true"},
      {R"({"type": "points", "max_alpha": "0,5"})", "decimal point"},
      {R"({"type": "gradient", "stops": [0, 0.5, 1]})", "3 stops for 2 colours"},
      {R"({"type": "image"})", R"(layers[0]: the key "file" is missing)"},
      {R"({"size": 3})", R"(layers[0]: the key "type" is missing)"},
      {R"({"type": "rect", "name": "a"}, {"type": "rect", "name": "a"})",
       R"(the name "a" is already taken at scene.json:1:38)"},
      {R"({"type": "rect", "opacity": {"keys": [{"t": 2, "value": 0}, {"t": 1, "value": 1}]}})",
       "keys[1].t: keys must be in order"},
      {R"({"type": "rect", "opacity": {"keys": []}})", "keys: expected at least 1 item"},
      {R"({"type": "rect", "position": ["half", 0]})", "position[0]: expected a number or a percentage"},
      {R"({"type": "points", "count": 15e6}, {"type": "points", "count": 15e6})",
       "30000000 particles at once, and the limit is 20000000"},
  };
  for (const auto& [layers, words] : cases)
    EXPECT_THAT(messages_for(scene(layers)), ElementsAre(HasSubstr(words)));
}

TEST(SceneSpelling, FilesAsPeopleSaveThemGiveTheSameScene) {
  const std::string plain =
      R"({"layers": [{"type": "points", "count": 60, "max_alpha": 0.5, "color": "#ffaa00", "blend": "add"}]})";
  std::string utf16 = "\xFF\xFE";
  for (const char letter : plain) utf16 += {letter, '\0'};
  const Hash expected = Sample(load(plain), 1).hash();
  for (const std::string& text :
       {"\xEF\xBB\xBF" + plain, utf16, replace_all(plain, ", ", ",\r\n"),
        replace_all(plain, ", ", ", // \"a\", ]\n /* } */"), replace_all(plain, "}]}", ",}, /* last */ ],}"),
        replace_all(plain, "60", "60.0"), replace_all(plain, "0.5", "\"0.5\""),
        replace_all(plain, "ffaa", "FFAA"),
        replace_all(replace_all(plain, "add", "ADD"), "points", "Points")}) {
    EXPECT_EQ(Sample(load(text), 1).hash(), expected) << text;
  }
}

TEST(SceneSpelling, SlashesAndCommasInsideTextsAreKept) {
  const std::string text = scene(R"({"type": "group", "name": "a // b, ] \" /* c"})");
  ASSERT_THAT(messages_for(text), IsEmpty());
  EXPECT_EQ(load(text).scene->layers.front().name, R"(a // b, ] " /* c)");
}

}  // namespace
}  // namespace fxreel::test
