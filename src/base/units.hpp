#pragma once

#include <cstdint>

namespace fxreel {

using Seconds = double;
using Degrees = double;  // counter-clockwise
using Radians = double;
using StepNumber = std::int64_t;
using FrameNumber = std::int64_t;

/// A time on the viewer's clock. Plain `Seconds` are scene time; only a `Clock` converts.
struct OutputTime {
  Seconds seconds = 0;
};

/// A layer's place in its scene's list, in which parents come before their children.
enum class LayerId : std::uint32_t {};

constexpr std::size_t index_of(LayerId id) { return static_cast<std::size_t>(id); }

}  // namespace fxreel
