#include "scene/recoloring.hpp"

#include <algorithm>

#include "base/geometry.hpp"
#include "base/maths.hpp"

namespace fxreel {
namespace {

struct Hsv {
  double hue = 0;  // sixths of a turn
  double saturation = 0;
  double value = 0;
};

Hsv hsv_of(Color c) {
  const double high = std::max({c.r, c.g, c.b});
  const double chroma = high - std::min({c.r, c.g, c.b});
  if (chroma == 0) return {0, 0, high};
  if (high == c.r) return {(c.g - c.b) / chroma, chroma / high, high};
  return {high == c.g ? 2 + (c.b - c.r) / chroma : 4 + (c.r - c.g) / chroma, chroma / high, high};
}

Color color_of(Hsv c, double alpha) {
  const auto channel = [&c](double shift) {
    const double sixths = maths::wrap(shift + c.hue, 6);
    return c.value * (1 - c.saturation * std::clamp(std::min(sixths, 4 - sixths), 0.0, 1.0));
  };
  return {channel(5), channel(3), channel(1), alpha};
}

}  // namespace

Color recolored(Color color, Color from, Color to) {
  const Hsv old = hsv_of(from);
  const Hsv wanted = hsv_of(to);
  const Hsv own = hsv_of(color);
  if (Color{color.r, color.g, color.b, from.a} == from) return {to.r, to.g, to.b, color.a};
  // The paler a colour is beside the old one, the less it darkens with it: a white core stays white.
  const double kinship = old.saturation > 0 ? std::min(own.saturation / old.saturation, 1.0) : 0;
  const auto scaled = [](double share, double before, double after) {
    return before > 0 ? std::min(share * after / before, 1.0) : share;
  };
  // Painters lead highlights towards yellow and shadows away from it, so that is kept rather than the way
  // round.
  const auto way_to_yellow = [](double hue) { return maths::wrap(hue - 1.2, 6) < 3.1 ? -1 : 1; };
  const double apart =
      (maths::wrap(own.hue - old.hue + 3, 6) - 3) * way_to_yellow(old.hue) * way_to_yellow(wanted.hue);
  return color_of({wanted.hue + apart, scaled(own.saturation, old.saturation, wanted.saturation),
                   mix(own.value, scaled(own.value, old.value, wanted.value), kinship)},
                  color.a);
}

bool names_colors(std::string_view key) {
  return key.find("color") != std::string_view::npos || key == "palette";
}

void recolor_within(Value& value, bool is_color, Color from, Color to) {
  if (Value::List* items = value.list()) {
    for (Value& item : *items) recolor_within(item, is_color, from, to);
  } else if (Value::Object* members = value.object()) {
    for (Member& member : *members) {
      if (member.key != "sound" && member.key != "recolors")
        recolor_within(member.value, is_color || names_colors(member.key), from, to);
    }
  } else if (const auto color =
                 is_color && value.text() != nullptr ? parse_color(*value.text()) : std::nullopt) {
    const Location where = value.where;
    value = to_short_hex(recolored(*color, from, to));
    value.where = where;
  }
}

}  // namespace fxreel
