#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "param/table.hpp"

namespace fxreel {

/// Shapes the way from 0 to 1. Every `_out` curve mirrors its `_in`.
class Ease {
 public:
  /// Linear.
  Ease() = default;
  /// "linear", "hold", or a family and a direction such as "sine_in_out".
  static std::optional<Ease> named(std::string_view name);
  static const std::vector<std::string>& names();
  /// The cubic Bézier curve through (0, 0) and (1, 1) with these control points, as in CSS.
  static Ease bezier(Vec2 first, Vec2 second);

  /// Exactly 0 up to 0 and 1 from 1 on. In between, some curves overshoot.
  double operator()(double progress) const;
  /// True for "hold", which stays at 0 until it jumps at the end.
  bool jumps() const;

 private:
  friend struct Codec<Ease>;

  std::size_t index_ = 0;  // into names()
  std::optional<std::array<Vec2, 2>> controls_;
};

template <>
struct Codec<Ease> {
  static bool accepts(const Value& value) { return value.text() != nullptr || value.list() != nullptr; }
  static void read(const Value& value, Ease& out, const Rules& rules, Reader& reader);
  static Value write(const Ease& in, Seconds time);
  static Shape shape(const Rules& rules);
};

}  // namespace fxreel
