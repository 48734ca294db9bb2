#include "base/frame_rate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace fxreel {
namespace {

constexpr double slowest = 0.01;

bool in_range(double fps) { return fps >= slowest && fps <= limits::fps; }

std::optional<FrameRate> reduced(std::int64_t numerator, std::int64_t denominator) {
  constexpr std::int64_t largest = std::numeric_limits<std::int32_t>::max();
  if (numerator < 1 || denominator < 1 || numerator > largest || denominator > largest) return std::nullopt;
  const std::int64_t common = std::gcd(numerator, denominator);
  const FrameRate rate{static_cast<std::int32_t>(numerator / common),
                       static_cast<std::int32_t>(denominator / common)};
  return in_range(rate.per_second()) ? std::optional(rate) : std::nullopt;
}

}  // namespace

std::optional<FrameRate> FrameRate::from_number(double fps) {
  if (!in_range(fps)) return std::nullopt;
  for (const int nominal : {24, 30, 48, 60, 120, 240}) {
    if (std::abs(fps - nominal / 1.001) < 0.005) return reduced(nominal * 1000, 1001);
  }
  return reduced(std::llround(fps * 1000), 1000);
}

std::optional<FrameRate> FrameRate::parse(std::string_view text) {
  if (const auto number = parse_number(text)) return from_number(*number);
  const auto parts = split(text, '/');
  if (parts.size() != 2) return std::nullopt;
  return reduced(parse_integer(parts[0]).value_or(0), parse_integer(parts[1]).value_or(0));
}

std::string FrameRate::expected() {
  return fmt::format("a frame rate from {} to {}, such as 30, 29.97 or 30000/1001", slowest, limits::fps);
}

FrameNumber FrameRate::nearest_frame(OutputTime time) const {
  return std::llround(time.seconds * per_second());
}

FrameNumber FrameRate::frames_before(OutputTime end) const {
  constexpr double rounding_slack = 1e-6;  // frames: 0.1 s at 30 fps is 3 frames, not 3.0000000000000004
  return std::max<FrameNumber>(1, std::llround(std::ceil(end.seconds * per_second() - rounding_slack)));
}

std::string to_string(FrameRate rate) {
  if (rate.denominator == 1) return std::to_string(rate.numerator);
  return fmt::format("{}/{}", rate.numerator, rate.denominator);
}

}  // namespace fxreel
