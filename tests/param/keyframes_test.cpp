#include <fmt/format.h>
#include <gtest/gtest.h>

#include <numbers>

#include "base/maths.hpp"
#include "base/text.hpp"
#include "param/integral.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {
namespace {

template <class T = double>
Animated<T> animated(std::string_view keys, std::string_view more = "", const Rules& rules = {}) {
  Diagnostics diagnostics;
  Reader reader(diagnostics);
  Animated<T> result;
  Codec<Animated<T>>::read(json_value(fmt::format(R"({{"keys": [{}], {}}})", keys, more)), result, rules,
                           reader);
  diagnostics.throw_if_failed();
  return result;
}

double ease(std::string_view name, double progress) { return Ease::named(name).value()(progress); }

TEST(Ease, HasKnownValues) {
  EXPECT_DOUBLE_EQ(ease("quad_in", 0.5), 0.25);
  EXPECT_DOUBLE_EQ(ease("cubic_out", 0.5), 0.875);
  EXPECT_DOUBLE_EQ(ease("quint_in_out", 0.25), 1.0 / 64);
  EXPECT_NEAR(ease("sine_in_out", 1.0 / 3), 0.25, 1e-15);
  EXPECT_NEAR(ease("expo_in", 0.5), 1.0 / 32, 1e-15);
  EXPECT_NEAR(ease("circ_out", 0.4), 0.8, 1e-15);
  EXPECT_NEAR(ease("back_in", 0.42), -0.1, 1e-4);
  EXPECT_NEAR(ease("elastic_out", 0.15), 1 + std::pow(2, -1.5), 1e-14);
  EXPECT_NEAR(ease("bounce_out", 1.5 / 2.75), 0.75, 1e-14);
  EXPECT_NEAR(Ease::bezier({0.25, 0.1}, {0.25, 1})(0.5), 0.8024, 1e-4);  // CSS's "ease"
}

TEST(Ease, RunsFromZeroToOneAndOutMirrorsIn) {
  for (const std::string& name : Ease::names()) {
    EXPECT_NEAR(ease(name, 1e-9), 0, 1e-3) << name;
    EXPECT_NEAR(ease(name, 1 - 1e-9), name == "hold" ? 0 : 1, 1e-3) << name;
    if (name.ends_with("_in")) {
      EXPECT_NEAR(ease(name, 0.3), 1 - ease(replace_all(name, "_in", "_out"), 0.7), 1e-14) << name;
    }
  }
}

TEST(Keyframes, AnEaseShapesTheWayToItsKey) {
  const auto value = animated(
      R"({"t": 1, "value": 10}, {"t": 3, "value": 20, "ease": "quad_in"}, {"t": 4, "value": 0, "ease": "hold"})");
  EXPECT_EQ(value.at(0), 10);
  EXPECT_EQ(value.at(2), 12.5);
  EXPECT_EQ(value.at(3.999), 20);
  EXPECT_EQ(value.at(4), 0);
  EXPECT_EQ(value.at(99), 0);
}

TEST(Keyframes, LoopAndPingPong) {
  constexpr std::string_view ramp = R"({"t": 1, "value": 0}, {"t": 3, "value": 8})";
  EXPECT_EQ(animated(ramp, R"("repeat": "loop")").at(7.5), 2);
  EXPECT_EQ(animated(ramp, R"("repeat": "ping_pong")").at(7.5), 6);
  EXPECT_EQ(animated(ramp, R"("repeat": "ping_pong")").at(5.5), 2);
}

TEST(Keyframes, TwoKeysAtOneTimeJump) {
  const auto value = animated(R"({"t": 1, "value": 1}, {"t": 1, "value": 5})", R"("repeat": "loop")");
  EXPECT_EQ(value.at(0.999), 1);
  EXPECT_EQ(value.at(1), 5);
}

TEST(Keyframes, AnOvershootStaysInRange) {
  constexpr std::string_view keys = R"({"t": 0, "value": 0}, {"t": 1, "value": 1, "ease": "back_out"})";
  EXPECT_GT(animated(keys).at(0.6), 1);
  EXPECT_EQ(animated(keys, "", Rules::within(0, 1)).at(0.6), 1);
}

TEST(Keyframes, ASmoothPathHasNoCornersEvenWhereItLoops) {
  const auto path = animated<Vec2>(
      R"({"t": 0, "value": [0, 0]}, {"t": 1, "value": [100, 0]}, {"t": 4, "value": [100, 100]}, {"t": 5, "value": [0, 0]})",
      R"("curve": "smooth", "repeat": "loop")");
  EXPECT_EQ(path.at(1), (Vec2{100, 0}));
  constexpr Seconds instant = 1e-6;
  for (const Seconds time : {1.0, 2.5, 4.0, 5.0}) {
    const Vec2 arriving = (path.at(time) - path.at(time - instant)) * (1 / instant);
    const Vec2 leaving = (path.at(time + instant) - path.at(time)) * (1 / instant);
    EXPECT_NEAR(length(arriving - leaving), 0, 0.01) << time;
    const Vec2 heading = path.heading_at(time);
    EXPECT_NEAR(dot(heading, leaving) / (length(heading) * length(leaving)), 1, 1e-8) << time;
  }
}

TEST(Keyframes, TheHeadingIsKeptAtRestAndTurnsOnTheWayBack) {
  const auto path =
      animated<Vec2>(R"({"t": 0, "value": [0, 0]}, {"t": 1, "value": [0, 5]}, {"t": 2, "value": [0, 5]})",
                     R"("repeat": "ping_pong")");
  EXPECT_EQ(maths::angle_of(path.heading_at(1.5)), 90);
  EXPECT_EQ(maths::angle_of(path.heading_at(3.5)), -90);
}

TEST(Integral, StaysFiniteOverTheShortestLoop) {
  const Integral flickering(
      animated(R"({"t": 0, "value": 2}, {"t": 5e-324, "value": 2})", R"("repeat": "loop")"));
  EXPECT_EQ(flickering.until(3), 6);
}

TEST(Integral, HasKnownAnswers) {
  EXPECT_EQ(Integral(2.0).until(3), 6);
  const Integral slowing(animated(R"({"t": 1, "value": 1}, {"t": 3, "value": 0})"));
  EXPECT_DOUBLE_EQ(slowing.until(2), 1.75);
  EXPECT_DOUBLE_EQ(slowing.until(100), 2);
  EXPECT_EQ(Integral(animated(R"({"t": 0, "value": 1}, {"t": 2, "value": 0.25, "ease": "hold"})")).until(6),
            3);
  const Integral eased(animated(R"({"t": 0, "value": 0}, {"t": 1, "value": 1, "ease": "sine_out"})"));
  EXPECT_NEAR(eased.until(1), 2 / std::numbers::pi, 1e-6);
}

TEST(Integral, FollowsRepeats) {
  constexpr std::string_view ramp = R"({"t": 0, "value": 0}, {"t": 1, "value": 2})";
  EXPECT_DOUBLE_EQ(Integral(animated(ramp, R"("repeat": "loop")")).until(1001.5), 1001.25);
  EXPECT_DOUBLE_EQ(Integral(animated(ramp, R"("repeat": "ping_pong")")).until(1001.5), 1001.75);
}

}  // namespace
}  // namespace fxreel::test
