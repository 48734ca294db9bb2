// Large scenes that cost no more than their size, and long simulations that say so first.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/process.hpp"
#include "support/scenes.hpp"
#include "world/workload.hpp"

namespace fxreel::test {
namespace {

using testing::HasSubstr;

/// The pattern for each number from 0, with commas between.
std::string numbered(int count, std::string_view pattern) {
  std::string text;
  for (int i = 0; i < count; ++i) text += (i > 0 ? "," : "") + fmt::format(fmt::runtime(pattern), i);
  return text;
}

TEST(Growth, EachOfManyLayersTakesItsOwnOverride) {
  constexpr int count = 10'000;
  const LoadedScene loaded =
      load(scene(numbered(count, R"({{"type": "group", "name": "g.{}"}})"),
                 R"("variants": {"v": {)" + numbered(count, R"("g.{0}.seed": {0})") + "}}"),
           {.variants = {"v"}});
  for (const LayerId id : loaded.scene->layer_ids())
    ASSERT_EQ(loaded.scene->layer(id).keys.seed, index_of(id));
}

TEST(Growth, OverridesFindWhatEarlierOnesRenamedOrPutThere) {
  const std::string text =
      scene(R"({"type": "group", "name": "a", "effects": [{"type": "blur", "name": "old"}],
      "children": [{"type": "group", "name": "child"}]})");
  const LoadedScene loaded =
      load(text, {.set = {"a.name=b", "b.opacity=1", "b.rotation=0", "child.seed=3", "b.children[0].name=kid",
                          "kid.start=2", R"(*.effects=[])", R"(b.effects=[{"type": "blur", "name": "new"}])",
                          "new.start=4"}});
  EXPECT_EQ(loaded.scene->layers[1].keys.seed, 3);
  EXPECT_EQ(loaded.scene->layers[1].keys.start, 2);
  EXPECT_EQ(loaded.scene->layers[0].effects.at(0).keys.start, 4);
  for (const auto& [change, use] :
       {std::pair("a.name=b", "a.seed=1"), std::pair("a.effects=[]", "old.start=1"),
        std::pair("layers=[]", "child.seed=1")})
    EXPECT_THAT(messages_for(text, {.set = {change, use}}), testing::ElementsAre(HasSubstr("is called")));
}

TEST(Growth, AHoseTellsManySurfacesApart) {
  // It falls through 70 that it ignores, in turn, to one that holds it.
  const LoadedScene loaded = load(scene(
      numbered(
          70,
          R"({{"type": "surface", "name": "s{0}", "path": [[0, 1{0:02}], [99, 1{0:02}]], "response": "kill"}})") +
      R"(, {"type": "hose", "name": "drop", "position": [50, 200], "bursts": [{"t": 0, "count": 1}], "speed": 0, "life": 9,
            "gravity": [0, -400], "collide": {"s69": "none", "s5": "stick", "s37": "none", "s2": "bounce"}})"));
  EXPECT_NEAR(Sample(loaded, 2).particles("drop").at(0).position.y, 105, 0.1);
}

TEST(Workload, CountsOnlyWhatMustBeStepped) {
  const std::string hose = R"({"type": "hose", "rate": 1000, "life": 1})";
  EXPECT_EQ(workload_to_reach(*load(scene(R"({"type": "points"})")).scene, {1000}).moves, 0);
  const LoadedScene alone = load(scene(hose));
  EXPECT_EQ(workload_to_reach(*alone.scene, {10}).steps, 1200);
  EXPECT_NEAR(workload_to_reach(*alone.scene, {10}, OutputTime{9}).moves, 120 * 1000, 120 * 300);
  const LoadedScene shots = load(fmt::format(
      R"({{"shots": [{{"scene": {0}, "duration": 100}}, {{"scene": {0}, "from": 5, "duration": 9}}]}})",
      scene(hose)));
  EXPECT_EQ(workload_to_reach(*shots.scene, {101}).steps, 720);
  EXPECT_EQ(workload_to_reach(*shots.scene, {102}, OutputTime{101}).steps, 120);
}

TEST(Workload, ALongSimulationSaysSoFirst) {
  const Scratch scratch;
  scratch.write("s.json", scene(R"({"type": "hose", "rate": 5000, "life": 2})",
                                R"("canvas": [16, 16], "duration": 100000, "fps": 1)"));
  scratch.write(
      "shot.json",
      R"({"canvas": [16, 16], "fps": 1, "shots": [{"scene": {}, "duration": 2}, {"scene": "s.json", "from": 90000, "duration": 2}]})");
  for (const char* command : {"inspect s.json --time 90000", "render s.json -o a.png --time 90000",
                              "render s.json -o f/ --frames 0,1,90001", "render shot.json -o g/"}) {
    const Finished finished =
        run(scratch, fmt::format("rm -f said; fxreel {} --quiet 2>said & until [ -s said ] || ! kill -0 $!; "
                                 "do sleep 0.01; done; kill $!; wait $! || true; cat said",
                                 command));
    EXPECT_THAT(finished.out, HasSubstr("takes 10800000 steps of simulation first")) << command;
  }
  EXPECT_EQ(run(scratch, "fxreel inspect s.json --time 0.1 && fxreel inspect motes --time 90000").err, "");
}

}  // namespace
}  // namespace fxreel::test
