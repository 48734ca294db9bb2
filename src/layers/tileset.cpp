#include "layers/tileset.hpp"

#include "base/vector_image.hpp"
#include "layers/tile_rows.hpp"
#include "param/codecs.hpp"

namespace fxreel {

void Tileset::describe(Table& table) {
  table.add("first", first, "The number of its first tile.").within(1, TileCell::highest_number);
  table.add("image", image, "Its tiles, row by row from the top left.").otherwise("flat stand-ins");
  table
      .add("tile_size", tile_size,
           "In pixels, each drawn as a point. A tile stands on the bottom left of its cell.")
      .within(1, limits::coordinate)
      .shorthand(Shorthand::every_axis)
      .otherwise("the layer's `cell`");
  table.add("margin", margin, "The pixels to the left of the first tile, and above it.")
      .within(0, limits::coordinate)
      .shorthand(Shorthand::every_axis);
  table.add("spacing", spacing, "The pixels between two tiles.").within(0, limits::coordinate);
  table.add("columns", columns, "How many tiles lie side by side.")
      .within(1, limits::coordinate)
      .otherwise("as many as fit");
  table.add("offset", offset, "Moves each of its tiles.").unit(Unit::points);
  table.add("fit", fit, "Scales its tiles to the cell; `contain` keeps their proportions.");
  table.add("key_color", key_color, "Pixels of this colour are transparent.").otherwise("none");
}

std::optional<Vec2> Tileset::texel_of(std::uint32_t number, Vec2 size) const {
  const Vec2 pixels = natural_size(*image.texture);
  const Vec2 pitch = size + Vec2{spacing, spacing};
  const double across =
      columns ? *columns : std::max(std::floor((pixels.x - margin.x + spacing) / pitch.x), 1.0);
  const double index = static_cast<double>(number) - first;
  const double row = std::floor(index / across);
  const Vec2 texel = margin + Vec2{index - row * across, row} * pitch;
  return texel.x < pixels.x && texel.y < pixels.y ? std::optional(texel) : std::nullopt;
}

Paint Tileset::paint(Vec2 cell, double pixels_per_point) const {
  const Vec2 size = stance(cell).size;
  const double zoom =
      pixels_per_point * (fit == TileFit::none ? 1 : std::max(cell.x / size.x, cell.y / size.y));
  const auto [texture, density] = sharp_tiles(image.texture, zoom);
  const shader::Tiles tiles{size * density,
                            key_color ? std::optional(key_color->premultiplied()) : std::nullopt, density};
  return {tiles, {{texture, Sampling::nearest}}};
}

}  // namespace fxreel
