#pragma once

#include <variant>

#include "param/animated.hpp"
#include "world/layer.hpp"

namespace fxreel {

enum class WholeFrame { frame };
constexpr std::string_view names_of(WholeFrame) { return "frame"; }

/// `"frame"` or `[w, h]`.
using BoxSize = std::variant<WholeFrame, Animated<Vec2>>;

inline Footprint footprint_of(const BoxSize& size, Seconds time, Vec2 frame_size) {
  if (const auto* points = std::get_if<Animated<Vec2>>(&size)) return {Rect::centered(points->at(time))};
  return {Rect::centered(frame_size), true};
}

}  // namespace fxreel
