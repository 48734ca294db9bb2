#pragma once

#include <map>
#include <tuple>

#include "import/tiled/tiled_files.hpp"
#include "media/text/line_metrics.hpp"

namespace fxreel {

/// A text object as a `text` layer.
struct MapText {
  Value keys;   // but for its type, name, position and rotation
  Vec2 anchor;  // where that lies from the object's top left corner, with y down
};

/// Sets text objects as Tiled does, by the ascent and descent of their fonts.
class MapLettering {
 public:
  explicit MapLettering(TiledFiles& files) : files_(files) {}

  /// Nothing for one that is blank. Throws `InvalidInput`.
  std::optional<MapText> text_of(const Value& object);

 private:
  struct Face {
    std::string family;  // empty if neither it nor a stand-in is installed
    LineMetrics lines;
    double cap_height = 0.7;  // ems
  };

  const Face& face_of(const Value& text);
  /// With a mark in place of each character that no font has.
  std::string printable(const Value& wording);

  TiledFiles& files_;
  std::map<std::tuple<std::string, int, bool>, Face> faces_;
  std::map<char32_t, bool> has_a_font_;
};

}  // namespace fxreel
