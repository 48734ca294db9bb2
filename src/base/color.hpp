#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fxreel {

/// A colour whose channels are already multiplied by its alpha: what is drawn and blended.
struct Premultiplied {
  float r = 0;
  float g = 0;
  float b = 0;
  float a = 0;
  bool operator==(const Premultiplied&) const = default;
};

/// A colour as users write it: display space, 0..1, straight alpha.
struct Color {
  double r = 0;
  double g = 0;
  double b = 0;
  double a = 1;

  static constexpr Color white() { return {1, 1, 1, 1}; }
  constexpr Color faded(double opacity) const { return {r, g, b, a * opacity}; }
  constexpr Premultiplied premultiplied() const {
    return {static_cast<float>(r * a), static_cast<float>(g * a), static_cast<float>(b * a),
            static_cast<float>(a)};
  }
  bool operator==(const Color&) const = default;
};

constexpr Color operator+(Color p, Color q) { return {p.r + q.r, p.g + q.g, p.b + q.b, p.a + q.a}; }
constexpr Color operator-(Color p, Color q) { return {p.r - q.r, p.g - q.g, p.b - q.b, p.a - q.a}; }
constexpr Color operator*(Color p, Color q) { return {p.r * q.r, p.g * q.g, p.b * q.b, p.a * q.a}; }
constexpr Color operator*(Color p, double k) { return {p.r * k, p.g * k, p.b * k, p.a * k}; }

/// Reads "#rgb", "#rgba", "#rrggbb", "#rrggbbaa", a CSS name or "transparent", in either case.
std::optional<Color> parse_color(std::string_view text);

std::vector<std::string> color_names();

/// "#rrggbbaa".
std::string to_hex(Color color);
/// The same, but "#rrggbb" if it is opaque.
std::string to_short_hex(Color color);

}  // namespace fxreel
