#include <set>

#include "support/hose_scenes.hpp"
#include "support/looped_scenes.hpp"

namespace fxreel::test {

namespace {

using testing::DoubleNear;
using testing::Pointwise;

std::string cycled(std::string_view cycle, std::string_view keys = R"("life": 100)") {
  return hose(fmt::format(R"("speed": 0, "cycle": {{{}}}, {})", cycle, keys));
}

std::vector<Seconds> births_by(Seconds time, std::string_view layer) {
  std::vector<Seconds> births;
  for (const Particle& particle : particles_at(layer, time)) births.push_back(time - particle.age);
  return births;
}

auto are(const std::vector<Seconds>& times) { return Pointwise(DoubleNear(1e-6), times); }

TEST(Cycle, SpacesItsCountOverEachRound) {
  EXPECT_THAT(births_by(2.4, cycled(R"("count": 4, "duration": 2)")), are({0, 0.5, 1, 1.5, 2}));
  EXPECT_THAT(births_by(2.3, cycled(R"("count": 4, "duration": 2, "explosiveness": 0.5)")),
              are({0, 0.25, 0.5, 0.75, 2, 2.25}));
  EXPECT_THAT(births_by(4, cycled(R"("count": 2, "explosiveness": 1, "repeat": false)")), are({0, 0}));
  EXPECT_THAT(births_by(3.4, cycled(R"("count": 1, "delay": 0.5)")), are({0.5, 2}));
}

TEST(Cycle, RandomnessKeepsEachInItsOwnPlace) {
  const std::vector<Seconds> births =
      births_by(1, cycled(R"("count": 50, "randomness": 1, "repeat": false)"));
  ASSERT_EQ(births.size(), 50U);
  double delay = 0;
  for (std::size_t i = 0; i < births.size(); ++i) {
    EXPECT_EQ(std::floor(births[i] * 50), static_cast<double>(i));
    delay += births[i] * 50 - static_cast<double>(i);
  }
  EXPECT_NEAR(delay / 50, 0.5, 0.12);
}

TEST(Cycle, GodotsTimingIsTheSameUnderEverySeed) {
  const std::string cycle = R"("count": 40, "randomness": 1, "explosiveness": 0.5, "godot_timing": {})";
  const std::vector<Seconds> births = births_by(0.9, cycled(cycle));
  EXPECT_EQ(births.size(), 38U);  // as Godot 3.2 showed
  EXPECT_EQ(births_by(0.9, cycled(cycle, R"("life": 100, "seed": 5)")), births);
}

TEST(Cycle, GodotsTimingKeepsATurnWhoseEvenPlaceFallsOnATick) {
  const std::string cycle = R"("count": 16, "randomness": 1, "explosiveness": 0.2, "godot_timing": {})";
  EXPECT_EQ(births_by(23.0 / 60, cycled(cycle)).size(), 7U);  // as Godot 3.2 showed
}

TEST(Cycle, BirthsWaitForTheScenesTicksAtAnyPace) {
  const std::string cycle = R"("count": 20, "birth_ticks": 10)";
  EXPECT_EQ(particles_at(cycled(cycle, R"("life": 100, "pace": 4)"), 0.09).size(), 0U);
  EXPECT_EQ(particles_at(cycled(cycle, R"("life": 100, "pace": 4)"), 0.19).size(), 8U);
}

TEST(Cycle, AStrandsParticlesFollowOneAnother) {
  const std::vector<Particle> particles = particles_at(
      hose(
          R"("cycle": {"count": 8, "strand": 4}, "dispersion": 360, "size": 9, "over_strand": {"size": [1, 0]})"),
      0.9);
  EXPECT_EQ(particles.at(3).velocity, particles.at(0).velocity);
  EXPECT_NE(particles.at(4).velocity, particles.at(0).velocity);
  EXPECT_NEAR(particles.at(5).size, 6, 1e-9);
}

TEST(Cycle, SpansSwitchItAndEachStartsARound) {
  const std::string spans = R"("count": 2, "spans": [{"from": 0.1, "to": 0.7}, {"from": 1.3, "to": 1.4}])";
  EXPECT_THAT(births_by(4, cycled(spans)), are({0.1, 0.6, 1.3}));
  EXPECT_THAT(births_by(3, cycled(spans + R"(, "spans_every": 2)")), are({0.1, 0.6, 1.3, 2.1, 2.6}));
  EXPECT_THAT(messages_for(scene(cycled(R"("count": 1, "spans": [{"from": 2}, {"from": 1}])"))),
              one_message("must run forwards"));
}

TEST(Cycle, FollowsItsHosesStartEndAndWarmup) {
  EXPECT_THAT(births_by(4, cycled(R"("count": 1)", R"("life": 100, "start": 1, "end": 2.5, "warmup": 0.75)")),
              are({0.25, 1.25, 2.25}));
}

TEST(Cycle, ARateRunsOverTheRoundAndMakesUpForTimeAtZero) {
  EXPECT_EQ(particles_at(cycled(R"("rate": 30, "duration": 2, "repeat": false, "opening": 1)"), 3).size(),
            61U);
  const std::string late = cycled(
      R"("repeat": false, "rate": {"to": 100, "by": {"keys": [{"t": 0, "value": 0}, {"t": 0.49, "value": 1, "ease": "hold"}]}})");
  EXPECT_EQ(particles_at(late, 0.45).size(), 0U);
  EXPECT_EQ(particles_at(late, 0.5).size(), 50U);
}

TEST(Cycle, KeepsBetweenItsLeastAndItsMost) {
  for (const Seconds time : {0.1, 0.77, 2.5}) {
    EXPECT_EQ(particles_at(cycled(R"("rate": 6000, "most": 7)", R"("life": 0.3)"), time).size(), 7U);
    EXPECT_EQ(particles_at(cycled(R"("least": 5)", R"("life": 0.3)"), time).size(), 5U);
  }
}

TEST(Cycle, ALifeIsTheRoundsUnlessItIsIndependent) {
  const auto counts_with = [](std::string_view keys) {
    std::set<std::size_t> counts;
    for (int tenth = 10; tenth <= 20; ++tenth)
      counts.insert(
          particles_at(cycled(fmt::format(
                           R"("count": 40, "explosiveness": 1, "repeat": false, "life": [1, 2]{})", keys)),
                       tenth / 10.0)
              .size());
    return counts;
  };
  EXPECT_THAT(counts_with(""), testing::ElementsAre(0, 40));
  EXPECT_GT(counts_with(R"(, "independent_life": true)").size(), 6U);
}

TEST(Cycle, AnAgeIsAHeadStart) {
  const std::string layer = hose(
      R"("cycle": {"count": 1, "repeat": false, "age": 0.5}, "life": 2, "dispersion": 0, "size": 10, "end_size": 30)");
  const Particle particle = particle_at(layer, 0.5);
  EXPECT_DOUBLE_EQ(particle.size, 20);
  EXPECT_TRUE(is_near(particle.position, {0, 100, 0}));
  EXPECT_THAT(particles_at(layer, 1.5), testing::IsEmpty());
}

TEST(Cycle, OnTicksAParticleCoastsBeforeItShowsAndAges) {
  const std::string layer =
      hose(R"("cycle": {"count": 8, "birth_ticks": 10}, "dispersion": 0, "gravity": [200, 0])");
  EXPECT_THAT(births_by(0.3, layer), are({0.1, 0.2, 0.3}));
  EXPECT_TRUE(is_near(particles_at(layer, 0.3).at(1).position, {1, 17.5, 0}));
}

TEST(Cycle, RefillingKeepsEveryPlaceTakenOnce) {
  const std::string cut = R"("count": 60, "cut": [0.2, 1])";
  EXPECT_NEAR(static_cast<double>(particles_at(cycled(cut, R"("life": 1)"), 2.505).size()), 36, 9);
  EXPECT_EQ(particles_at(cycled(cut + R"(, "refill": true)", R"("life": 1)"), 2.505).size(), 60U);
}

TEST(Cycle, ChanceThinsItOut) {
  EXPECT_NEAR(static_cast<double>(
                  particles_at(cycled(R"("count": 2000, "chance": 0.25, "repeat": false)"), 1).size()),
              500, 60);
}

TEST(Cycle, StretchesTheNozzleOverTheRound) {
  const std::string layer = cycled(R"("count": 4, "width": {"to": 100, "by": [0, 1]})",
                                   R"("life": 9, "nozzle": {"shape": "points", "points": [[1, 1]]})");
  EXPECT_TRUE(is_near(particles_at(layer, 0.9).back().position, {75, 1, 0}));
}

TEST(Cycle, GivesTheSameBirthsAtAnyStepRate) {
  const std::string layer = cycled(
      R"("count": 7, "randomness": 1, "duration": [0.2, 0.5], "delay": [0, 0.1], "rate": [20, 50], "most": 20)",
      R"("life": [0.2, 0.9])");
  const auto ages_at = [&](int rate) {
    std::vector<Seconds> ages;
    for (const Particle& particle :
         Sample(load(scene(layer, fmt::format(R"("step_rate": {})", rate))), 3).particles("h"))
      ages.push_back(particle.age);
    return ages;
  };
  ASSERT_GT(ages_at(17).size(), 5U);
  EXPECT_THAT(ages_at(240), are(ages_at(17)));
}

TEST(Cycle, ClosesALoop) {
  for (const std::string_view cycle :
       {R"("count": 9, "duration": 0.7, "randomness": 1)",
        R"("count": 5, "explosiveness": 1, "duration": 0.9)",
        R"("rate": 90, "most": 20, "duration": [0.3, 0.6])",
        R"("count": 6, "repeat": false, "spans": [{"from": 0.6}], "spans_every": 0.9)",
        R"("count": 6, "repeat": false, "delay": 0.9)"}) {
    const LoadedScene loaded = looped(hose(fmt::format(R"("life": [0.5, 0.8], "cycle": {{{}}})", cycle)));
    EXPECT_THAT(warnings_of(loaded), testing::IsEmpty()) << cycle;
    const std::vector<Particle> first = Sample(loaded, 0.05).particles("h");
    const std::vector<Particle> again = Sample(loaded, 2.05).particles("h");
    ASSERT_FALSE(first.empty()) << cycle;
    ASSERT_EQ(first.size(), again.size()) << cycle;
    for (std::size_t i = 0; i < first.size(); ++i)
      EXPECT_TRUE(is_near(again[i].position, first[i].position, 1e-6)) << cycle;
  }
}

TEST(Cycle, TooManyAreRefusedOnLoading) {
  EXPECT_THAT(messages_for(scene(cycled(R"("count": 1000000, "duration": 0.001)"))), one_message("limit"));
}

}  // namespace

}  // namespace fxreel::test
