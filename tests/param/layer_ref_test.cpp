#include "support/hose_scenes.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {
namespace {

TEST(LayerRef, AnUnknownNameIsLocatedAndGetsASuggestion) {
  EXPECT_THAT(
      messages_for(
          scene(hose("\n\"nozzle\": {\"parent\": \"roket\"}") + R"(, {"type": "rect", "name": "rocket"})")),
      testing::ElementsAre(
          R"(scene.json:2:22: error: layers[0].nozzle.parent: no layer is called "roket"; did you mean "rocket"?)"));
  EXPECT_THAT(messages_for(scene(hose(R"("collide": {"wall": "slide"})") + "," +
                                 surface(R"("name": "walls", "path": [[0, 0], [1, 1]])"))),
              one_message(R"(collide.wall: no surface is called "wall"; did you mean "walls"?)"));
}

TEST(LayerRef, TheWrongTypeIsRefused) {
  EXPECT_THAT(messages_for(scene(hose(R"("collide": ["h"])"))),
              one_message(R"(collide[0]: expected a layer of type "surface", but "h" is of type "hose")"));
}

TEST(LayerRef, CirclesAreRefusedOnce) {
  EXPECT_THAT(messages_for(scene(hose(R"("nozzle": {"parent": "i"})") +
                                 R"(, {"type": "hose", "name": "i", "nozzle": {"parent": "h"}})")),
              one_message("layers[0].nozzle.parent: this is circular: h -> i -> h"));
  EXPECT_THAT(messages_for(scene(hose(R"("spawn": {"from": "h"})"))),
              one_message("spawn.from: this is circular: h -> h"));
  EXPECT_THAT(messages_for(scene(hose(R"("nozzle": {"parent": "h"})"))), testing::IsEmpty());
}

TEST(LayerRef, APresetFindsItsOwnLayersFirst) {
  const Scratch scratch;
  const std::string riding = R"("type": "hose", "speed": 0, "nozzle": {"parent": )";
  scratch.write(
      "jet.json",
      scene(fmt::format(
          R"({{"type": "group", "name": "root", "children": [{{"type": "group", "name": "tail", "position": [5, 0]}},
          {{"name": "on_tail", "position": [70, 70], {0}"tail"}}}}, {{"name": "on_root", "position": [70, 70], {0}"root"}}}},
          {{"name": "on_outer", {0}"outer"}}}}]}})",
          riding)));
  const Sample sample(
      load_file(scratch.write(
          "scene.json",
          scene(
              R"({"preset": "jet.json", "name": "a", "position": [100, 0]}, {"preset": "jet.json", "name": "b", "position": [200, 0]},
         {"type": "group", "name": "tail"}, {"type": "group", "name": "root"},
         {"type": "group", "name": "outer", "position": [9, 0]})"))),
      0.1);
  EXPECT_EQ(sample.particles("a/on_tail").at(0).position.x, 105);
  EXPECT_EQ(sample.particles("b/on_tail").at(0).position.x, 205);
  EXPECT_EQ(sample.particles("b/on_root").at(0).position.x, 200);
  EXPECT_EQ(sample.particles("b/on_outer").at(0).position.x, 9);
}

}  // namespace
}  // namespace fxreel::test
