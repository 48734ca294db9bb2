#include "layers/tile_animation.hpp"

#include "base/maths.hpp"
#include "layers/tile_rows.hpp"
#include "param/codecs.hpp"

namespace fxreel {

void TileAnimation::Frame::describe(Table& table) {
  table.add("tile", tile, "The number of the tile that shows.")
      .within(1, TileCell::highest_number)
      .required();
  table.add("duration", duration, "How long it shows; at 0 it stays for good.")
      .unit(Unit::seconds)
      .within(0, limits::seconds);
}

void TileAnimation::describe(Table& table) {
  table.add("tile", tile, "The number in `rows` that it plays for.")
      .within(1, TileCell::highest_number)
      .required();
  table.add("frames", frames, "They play over and over, each at that tile's size.")
      .items({.min = 1})
      .required();
}

Seconds TileAnimation::length() const {
  Seconds sum = 0;
  for (const Frame& frame : frames) {
    if (frame.duration == 0) break;
    sum += frame.duration;
  }
  return sum;
}

bool TileAnimation::repeats() const { return std::ranges::count(frames, 0.0, &Frame::duration) == 0; }

int TileAnimation::tile_at(Seconds time) const {
  constexpr Seconds hair = 1e-9;  // so that a frame that is due has come
  Seconds left = repeats() ? maths::wrap(time + hair, length()) : time + hair;
  for (const Frame& frame : frames) {
    if (frame.duration == 0 || left < frame.duration) return frame.tile;
    left -= frame.duration;
  }
  return frames.back().tile;
}

}  // namespace fxreel
