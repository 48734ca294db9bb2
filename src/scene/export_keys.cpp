#include "scene/export_keys.hpp"

#include "param/codecs.hpp"

namespace fxreel {

void ExportKeys::describe(Table& table) {
  table.add("size", size, "A frame's width and height in pixels. The effect is scaled to fit.")
      .within(4, limits::output_side)
      .shorthand(Shorthand::in_plane)
      .otherwise("what it draws");
  table.add("scale", scale, "Pixels to a point, without a `size`.").within(0.01, 100);
  table.add("fps", fps, "Frames a second.").otherwise("the scene's");
  table.add("loop", loop, "Makes it periodic, as `--loop` does, and has engines repeat it.");
  table.add("pivot", pivot, "The place on the canvas that an engine puts at the sprite's position.")
      .unit(Unit::points)
      .otherwise("the effect's origin");
  table.add("background", background, "In place of the scene's.");
  table.add("skip", skip, "Leaves it out of the atlas of a folder.");
}

}  // namespace fxreel
