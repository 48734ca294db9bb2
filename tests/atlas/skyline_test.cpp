#include "atlas/skyline.hpp"

#include <gtest/gtest.h>

#include "base/random.hpp"

namespace fxreel::test {
namespace {

TEST(Skyline, FillsAPageThatFitsExactly) {
  Skyline skyline({10, 10});
  EXPECT_EQ(skyline.place({4, 7}), (PixelSize{0, 0}));
  EXPECT_EQ(skyline.place({6, 3}), (PixelSize{4, 0}));
  EXPECT_EQ(skyline.place({7, 4}), std::nullopt);
  EXPECT_EQ(skyline.place({6, 4}), (PixelSize{4, 3}));
  EXPECT_EQ(skyline.place({10, 3}), (PixelSize{0, 7}));
  EXPECT_EQ(skyline.place({1, 1}), std::nullopt);
}

TEST(Skyline, NeverOverlapsOrLeavesThePage) {
  constexpr PixelSize page{64, 48};
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Skyline skyline(page);
    std::vector<Rect> placed;
    for (int i = 0; i < 100; ++i) {
      const auto side = [&](int axis) {
        return 1 + static_cast<int>(20 * RandomKey(seed).child(i).uniform(axis));
      };
      const PixelSize size{side(0), side(1)};
      const std::optional<PixelSize> corner = skyline.place(size);
      if (!corner) continue;
      const Rect rect{corner->as_vector(), corner->as_vector() + size.as_vector()};
      EXPECT_TRUE(rect.max.x <= page.width && rect.max.y <= page.height) << seed;
      for (const Rect& other : placed) EXPECT_TRUE(intersection(rect, other).empty()) << seed;
      placed.push_back(rect);
    }
    EXPECT_GT(placed.size(), 10U) << seed;
  }
}

}  // namespace
}  // namespace fxreel::test
