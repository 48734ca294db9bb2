#pragma once

#include <string_view>

namespace fxreel {

/// The room that a font asks for around its baseline, in ems.
struct LineMetrics {
  double ascent = 0.8;
  double descent = 0.2;  // downwards
};

/// The defaults, for a font that does not say.
LineMetrics line_metrics_of(std::string_view font_file, int face_index);

}  // namespace fxreel
