#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/process.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {
namespace {

class LoopKey : public testing::Test {
 protected:
  LoopKey() {
    constexpr std::string_view layers =
        R"({"type": "hose", "name": "jet", "rate": 20.5, "position": [16, 4]})";
    constexpr std::string_view keys = R"("canvas": [32, 32], "duration": 1, "fps": 10)";
    scratch.write("plain.json", scene(layers, keys));
    scratch.write("round.json", scene(layers, fmt::format(R"({}, "loop": true)", keys)));
  }

  std::string state(const std::string& words) const {
    return run_ok(scratch, "fxreel inspect --time 0.5 " + words);
  }

  Scratch scratch;
};

TEST_F(LoopKey, ActsAsTheOption) {
  EXPECT_EQ(state("round.json"), state("plain.json --loop"));
  EXPECT_EQ(state("round.json --loop"), state("round.json"));
  EXPECT_NE(state("round.json"), state("plain.json"));
  EXPECT_EQ(state("round.json --set loop=false"), state("plain.json"));
  run_ok(scratch, "fxreel render round.json -o a.apng && fxreel render plain.json --loop -o b.apng");
  EXPECT_EQ(scratch.read("a.apng"), scratch.read("b.apng"));
}

TEST_F(LoopKey, ALayerMadeFromItFollowsTheSceneThatItIsIn) {
  scratch.write("a.json", scene(R"({"preset": "round.json"})"));
  scratch.write("b.json", scene(R"({"preset": "plain.json"})"));
  EXPECT_EQ(state("a.json"), state("b.json"));
}

TEST_F(LoopKey, AShotGoesRoundItsScenesDuration) {
  scratch.write("reel.json",
                R"({"canvas": [32, 32], "fps": 10, "shots": [{"scene": "round.json", "duration": 3}]})");
  run_ok(scratch,
         "fxreel render reel.json --frames 2,12,22 -o reel/ && fxreel render round.json --frames 2 -o "
         "alone.png");
  for (const char* frame : {"reel/00002.png", "reel/00012.png", "reel/00022.png"})
    EXPECT_EQ(scratch.read_image(frame), scratch.read_image("alone.png")) << frame;
}

}  // namespace
}  // namespace fxreel::test
