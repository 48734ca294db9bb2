#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/units.hpp"

namespace fxreel {

/// Frames a second as an exact fraction in lowest terms, so that no error builds up over a long clip.
struct FrameRate {
  std::int32_t numerator = 60;
  std::int32_t denominator = 1;

  /// The NTSC shorthands 23.976, 29.97, 59.94 and their kin mean n * 1000/1001.
  static std::optional<FrameRate> from_number(double fps);
  /// A number or a fraction such as "30000/1001".
  static std::optional<FrameRate> parse(std::string_view text);
  /// What the two accept, for messages.
  static std::string expected();

  double per_second() const { return static_cast<double>(numerator) / denominator; }
  OutputTime time_of(FrameNumber frame) const {
    return {static_cast<double>(frame * denominator) / numerator};
  }
  FrameNumber nearest_frame(OutputTime time) const;
  /// How many frames show a time before `end`; at least one.
  FrameNumber frames_before(OutputTime end) const;
  bool operator==(const FrameRate&) const = default;
};

std::string to_string(FrameRate rate);

}  // namespace fxreel
