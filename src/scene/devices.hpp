#pragma once

#include <optional>
#include <string>
#include <vector>

#include "world/stage.hpp"

namespace fxreel {

enum class Orientation { portrait, landscape };
constexpr std::string_view names_of(Orientation) { return "portrait landscape"; }

/// Nothing for a square.
std::optional<Orientation> orientation_of(Vec2 size);

struct Device {
  std::vector<std::string> names;  // the first is its own; the others are devices with the same screen
  std::string description;
  Vec2 pixels;            // as it is usually held
  double scale = 1;       // pixels a device point
  Vec2 portrait_insets;   // device points: top, bottom
  Vec3 landscape_insets;  // device points: top, bottom, each side

  /// Without an orientation, as it is usually held.
  Screen screen(std::optional<Orientation> orientation) const;
};

const std::vector<Device>& devices();

/// What `--device NAME[:ORIENTATION]` asks for.
struct DeviceChoice {
  /// Throws a usage `Failure`.
  static DeviceChoice parse(std::string_view text);
  /// For file names: "ipad", or "ipad-portrait".
  std::string label() const;

  Device device;
  std::string name;  // as typed, in lower case
  std::optional<Orientation> orientation;
};

}  // namespace fxreel
