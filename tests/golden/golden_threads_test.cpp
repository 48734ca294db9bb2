#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/hose_scenes.hpp"
#include "support/process.hpp"

namespace fxreel::test {
namespace {

// The first scene is the slowest, so with several threads it is the last to finish.
TEST(GoldenThreads, ChangeNeitherTheGoldensNorTheOrderOfResults) {
  const Scratch scratch;
  for (int i = 0; i < 5; ++i) {
    scratch.write(
        fmt::format("s{}.json", i),
        scene(hose(fmt::format(R"("position": [16, 0], "warmup": {}, "rate": 500)", i == 0 ? 60 : 1)),
              fmt::format(R"("canvas": [32, 32], "seed": {})", i)));
  }
  const std::string command = "fxreel test s?.json --frames 0-18 ";
  run_ok(scratch,
         command + "--update --golden one --threads 1 && " + command + "--update --golden four --threads 4");
  run_ok(scratch, "diff -r one four");
  EXPECT_EQ(scratch.files("four").size(), 5U * (19 + 1));
  const auto names_with = [&](const std::string& threads) {
    return run_ok(scratch,
                  command + "--golden one --json --threads " + threads + " | grep -o 's[0-9]\"' | uniq");
  };
  EXPECT_EQ(names_with("4"), "s0\"\ns1\"\ns2\"\ns3\"\ns4\"\n");
  EXPECT_EQ(names_with("1"), names_with("4"));
}

}  // namespace
}  // namespace fxreel::test
