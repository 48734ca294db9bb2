#pragma once

#include <map>
#include <string_view>

#include "sprites/sprite_source.hpp"

namespace fxreel {

/// The chunks of an Aseprite file that decide its pictures. Its pixels stay packed in the file's bytes.
struct AsepriteFile {
  /// Throws an input `Failure` whose message is the bare reason.
  explicit AsepriteFile(std::shared_ptr<const FileBytes> bytes);

  struct Layer {
    std::optional<std::size_t> parent;
    bool is_shown = true;  // as are its groups
    bool is_group = false;
    bool is_background = false;
    std::uint32_t blend = 0;  // Aseprite's number
    double opacity = 1;
    std::uint32_t tileset = 0;
  };

  /// The bits of a tile's entry.
  struct TileBits {
    std::uint32_t number = 0;
    std::uint32_t flip_x = 0;
    std::uint32_t flip_y = 0;
    std::uint32_t swap_axes = 0;
  };

  struct Cel {
    PixelSize corner;
    double opacity = 1;
    int z_index = 0;
    PixelSize size;  // in pixels, or in tiles
    std::string_view data;
    bool is_packed = true;
    std::optional<TileBits> tiles;
  };

  struct Tileset {
    PixelSize tile;
    std::size_t count = 0;
    std::string_view data;  // packed
  };

  struct Frame {
    Seconds duration = 0;
    std::map<std::size_t, Cel> cels;  // by layer
    std::shared_ptr<const std::vector<Pixel>> palette;
  };

  std::shared_ptr<const FileBytes> source;
  PixelSize size;
  std::size_t pixel_bytes = 4;  // 1 is indexed, and 2 grey
  std::uint32_t clear_index = 0;
  std::vector<Layer> layers;
  std::map<std::uint32_t, Tileset> tilesets;
  std::vector<Frame> frames;
  std::vector<SpriteSource::Tag> tags;
};

}  // namespace fxreel
