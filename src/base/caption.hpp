#pragma once

#include <string>
#include <vector>

#include "base/units.hpp"

namespace fxreel {

/// Words that show for a time.
struct Caption {
  Seconds start = 0;
  Seconds end = 0;
  std::string text;  // plain, with "\n" between lines
  int line = 0;      // of its file

  bool operator==(const Caption&) const = default;
};

/// In order, and none overlaps another.
struct CaptionTrack {
  std::vector<Caption> captions;
  std::string language;  // such as "ja" or "pt-BR"; may be empty
};

}  // namespace fxreel
