#pragma once

#include <optional>

#include "base/frame_rate.hpp"
#include "param/place.hpp"
#include "param/table.hpp"

namespace fxreel {

/// A scene's `export` block: how it becomes the frames of a sprite sheet.
struct ExportKeys {
  std::optional<Vec2> size;
  double scale = 1;
  std::optional<FrameRate> fps;
  bool loop = false;
  std::optional<Place> pivot;
  Color background{0, 0, 0, 0};
  bool skip = false;

  void describe(Table& table);
};

}  // namespace fxreel
