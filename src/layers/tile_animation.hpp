#pragma once

#include <vector>

#include "param/table.hpp"

namespace fxreel {

/// The tiles that take turns wherever one tile is laid.
struct TileAnimation {
  struct Frame {
    int tile = 1;
    Seconds duration = 0.1;

    void describe(Table& table);
  };

  int tile = 1;
  std::vector<Frame> frames;

  void describe(Table& table);

  /// The time until it starts over or, if a frame stays for good, until that one comes.
  Seconds length() const;
  bool repeats() const;
  int tile_at(Seconds time) const;
};

}  // namespace fxreel
