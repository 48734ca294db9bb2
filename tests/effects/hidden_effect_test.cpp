#include <gtest/gtest.h>

#include "support/scenes.hpp"

namespace fxreel::test {

namespace {

TEST(HiddenEffects, AreAsIfTheyWereNotWritten) {
  const std::string layer = R"({"type": "rect", "size": [20, 10], "position": [20, 20]})";
  const LoadedScene hidden =
      load(scene(layer, R"("effects": [{"type": "blur", "visible": false}, {"type": "ripple"}])"));
  const LoadedScene without = load(scene(layer, R"("effects": [{"type": "ripple"}])"));
  EXPECT_EQ(Sample(hidden, 1).hash(), Sample(without, 1).hash());
  EXPECT_EQ(render(hidden, 60), render(without, 60));
}

}  // namespace

}  // namespace fxreel::test
