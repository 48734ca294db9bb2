#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/scenes.hpp"

namespace fxreel::test {

namespace {

/// The second frame at 10 a second. The shutter is open for half of its time.
Image blurred(std::string_view layers) {
  return render_frames(load(scene(layers, R"("canvas": [240, 40], "fps": 10, "duration": 1)")), {1},
                       Quality::final)
      .front();
}

TEST(MotionBlur, AFastSparkIsAnEvenStreakWithAllItsLight) {
  const auto spark = [](int speed) {
    return fmt::format(
        R"({{"type": "hose", "position": [10, 20], "bursts": [{{"t": 0, "count": 1}}], "life": 5, "speed": {}, "dispersion": 0,
        "nozzle": {{"direction": [1, 0]}}, "size": 4, "shape": "disc", "color": "white", "blend": "add"}})",
        speed);
  };
  const Image image = blurred(spark(1200));
  std::vector<int> levels;
  for (int x = 0; x < 240; ++x) {
    if (pixel_at(image, x, 20).r > 4) levels.push_back(pixel_at(image, x, 20).r);
  }
  ASSERT_THAT(levels.size(),
              testing::AllOf(testing::Ge(58), testing::Le(68)));  // 60 pt in 0.05 s, and its own width
  const auto [least, most] = std::minmax_element(levels.begin() + 8, levels.end() - 8);
  EXPECT_LE(*most, 1.4 * *least);
  EXPECT_NEAR(light_in(image) / light_in(blurred(spark(0))), 1, 0.1);
}

TEST(MotionBlur, AMovingSolidKeepsItsColourWhereItAlwaysCovers) {
  const Image image = blurred(R"({"type": "rect", "size": "frame", "color": "#204060"},
      {"type": "rect", "size": [100, 20], "color": "#c9873b", "position": {"keys": [{"t": 0, "value": [80, 20]}, {"t": 1, "value": [480, 20]}]}})");
  EXPECT_EQ(pixel_at(image, 120, 20), (Pixel{0xc9, 0x87, 0x3b, 255}));
  EXPECT_EQ(pixel_at(image, 120, 2), (Pixel{0x20, 0x40, 0x60, 255}));
  int partly = 0;
  for (int x = 120; x < 239; ++x) {
    EXPECT_GE(pixel_at(image, x, 20).r, pixel_at(image, x + 1, 20).r);
    partly += pixel_at(image, x, 20).r > 0x20 && pixel_at(image, x, 20).r < 0xc9 ? 1 : 0;
  }
  EXPECT_NEAR(partly, 19, 2);  // it goes 20 pt
}

}  // namespace

}  // namespace fxreel::test
