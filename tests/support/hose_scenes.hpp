#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/scenes.hpp"

namespace fxreel::test {

/// A hose called "h".
inline std::string hose(std::string_view keys) {
  return fmt::format(R"({{"type": "hose", "name": "h", {}}})", keys);
}

/// A hose called "h" that gives one particle at time 0, exactly along its nozzle.
inline std::string shot(std::string_view keys) {
  return hose(fmt::format(R"("bursts": [{{"count": 1}}], "dispersion": 0, "life": 100, {})", keys));
}

inline std::string surface(std::string_view keys) {
  return fmt::format(R"({{"type": "surface", {}}})", keys);
}

/// Keyframes from one value at time 0 to another at time 1.
inline std::string from_to(std::string_view first, std::string_view last, std::string_view ease = "linear") {
  return fmt::format(R"({{"keys": [{{"t": 0, "value": {}}}, {{"t": 1, "value": {}, "ease": "{}"}}]}})", first,
                     last, ease);
}

inline std::vector<Particle> particles_at(std::string_view layers, Seconds time,
                                          std::string_view name = "h") {
  return Sample(load(scene(layers)), time).particles(name);
}

inline Particle particle_at(std::string_view layers, Seconds time) {
  return particles_at(layers, time).at(0);
}

inline testing::AssertionResult is_near(Vec3 actual, Vec3 expected, double tolerance = 1e-9) {
  if (length(actual - expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << fmt::format("it is ({}, {}, {})", actual.x, actual.y, actual.z);
}

template <class Test>
double share_of(const std::vector<Particle>& particles, const Test& test) {
  return static_cast<double>(std::ranges::count_if(particles, test)) / static_cast<double>(particles.size());
}

inline auto one_message(const std::string& part) { return testing::ElementsAre(testing::HasSubstr(part)); }

}  // namespace fxreel::test
