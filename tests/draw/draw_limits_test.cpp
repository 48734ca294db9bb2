#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/scenes.hpp"

namespace fxreel::test {
namespace {

LoadedScene field_at_zoom(int count, double zoom) {
  return load(scene(fmt::format(R"({{"type": "points", "name": "dust", "count": {}, "size": 60}})", count),
                    fmt::format(R"("canvas": [120, 80], "camera": {{"zoom": {}}})", zoom)));
}

TEST(DrawLimits, AFieldFillsAViewOfAnyNumberOfCopies) {
  const Image image = render(field_at_zoom(2, 0.02), 30);
  for (int y = 0; y < 80; y += 8) {
    for (int x = 0; x < 120; x += 8) {
      int brightest = 0;
      for (int i = 0; i < 64; ++i) brightest = std::max<int>(brightest, image.at(x + i % 8, y + i / 8).r);
      ASSERT_GT(brightest, 10) << x << ", " << y;
    }
  }
}

TEST(DrawLimits, TooManyCopiesAreRefusedWithTheFigure) {
  EXPECT_THAT([] { render(field_at_zoom(100'000, 0.02)); },
              testing::ThrowsMessage<Failure>(testing::ContainsRegex(
                  "^dust at 0.00 s: .* [0-9]{9} particles, and the limit is 20000000")));
}

TEST(DrawLimits, AGridThatPilesUpIsRefusedWithTheFigure) {
  const std::string flung = scene(
      R"({"type": "gradient", "name": "sky", "effects": [{"type": "shaky", "grid": [200, 200], "amplitude": 60}]})",
      R"("canvas": [120, 80])");
  EXPECT_THAT([&] { render(flung, 30); },
              testing::ThrowsMessage<Failure>(testing::ContainsRegex(
                  "^sky at 0.50 s: .* covers the frame [0-9]+ times, and the limit is 256")));
}

}  // namespace
}  // namespace fxreel::test
