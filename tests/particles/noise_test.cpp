#include "particles/noise.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "support/hose_scenes.hpp"

namespace fxreel::test {
namespace {

Vec2 curl_noise(RandomKey key, Vec3 place) {
  Vec2 flow;
  CurlNoise(key).flows_at({&place, 1}, {&flow, 1});
  return flow;
}

TEST(Hose, TurbulenceHasNoDivergenceAndAboutUnitStrength) {
  const RandomKey key(7);
  constexpr double h = 1e-5;
  double total = 0;
  for (int i = 0; i < 2000; ++i) {
    const Vec3 place{i * 0.137 - 50, i * 0.291 - 90, i * 0.053};
    const double divergence =
        curl_noise(key, place + Vec3{h, 0, 0}).x - curl_noise(key, place - Vec3{h, 0, 0}).x +
        curl_noise(key, place + Vec3{0, h, 0}).y - curl_noise(key, place - Vec3{0, h, 0}).y;
    ASSERT_NEAR(divergence / (2 * h), 0, 1e-3);
    total += length(curl_noise(key, place));
  }
  EXPECT_NEAR(total / 2000, 1, 0.15);
  EXPECT_GT(length(particle_at(shot(R"("speed": 0, "turbulence": {})"), 1).position), 1);
}

TEST(CurlNoise, FlowsOnThroughTheSeamOfALoop) {
  for (const std::int64_t layers : {1, 2, 7}) {
    const std::array<Vec3, 3> places{
        {{3.3, -1.7, static_cast<double>(layers) - 1e-6}, {3.3, -1.7, 0}, {3.3, -1.7, 0.5}}};
    std::array<Vec2, 3> flows;
    CurlNoise(RandomKey(5), layers).flows_at(places, flows);
    EXPECT_LT(length(flows[0] - flows[1]), 1e-4);
    EXPECT_GT(length(flows[0] - flows[2]), 1e-2);
  }
}

TEST(CurlNoise, GivesTheSameBitsOnEveryInstructionSetWhateverItRemembers) {
  const RandomKey key(9);
  std::vector<Vec3> places{{0, 0, 0}, {-1e-300, 1e15, -0.5}, {NoiseLattice::side - 0.5, -3, 1}};
  std::vector<Vec2> alone;
  for (int i = 0; i < 1000; ++i)
    places.push_back(Vec3{key.child(i).symmetric(0), key.child(i).symmetric(1), key.child(i).symmetric(2)} *
                     3);
  alone.reserve(places.size());
  for (const Vec3 place : places) alone.push_back(curl_noise(key, place));

  CurlNoise noise(key);
  noise.make_room_for(16);  // so that it both remembers and forgets
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    std::vector<Vec2> together(places.size());
    noise.flows_at(places, together);
    EXPECT_TRUE(together == alone) << hwy::TargetName(target);
    hwy::SetSupportedTargetsForTest(0);
  }
}

}  // namespace
}  // namespace fxreel::test
