#pragma once

#include <gmock/gmock.h>

#include "support/import_files.hpp"
#include "support/process.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {

/// Writes Tiled maps whose first tileset is a collection: red, blue and green squares of 16 pixels.
class MapFixture : public testing::Test {
 protected:
  MapFixture() {
    scratch.write("red.png", Image({16, 16}, red));
    scratch.write("blue.png", Image({16, 16}, blue));
    scratch.write("green.png", Image({16, 16}, green));
  }

  /// Tiled's bits for a cell.
  static constexpr std::uint32_t mirrored = 1U << 31U;
  static constexpr std::uint32_t upside_down = 1U << 30U;
  static constexpr std::uint32_t diagonal = 1U << 29U;

  static std::string layer(std::string_view cells, std::string_view keys = "") {
    return fmt::format(R"(<layer name="ground" {}><data encoding="csv">{}</data></layer>)", keys, cells);
  }

  std::string map(std::string_view layers) const {
    return scratch.write("map.tmx", fmt::format(R"(<map width="{}" height="{}" {}><tileset firstgid="1" {}>{}
      <tile id="0"><image source="red.png"/>{}</tile><tile id="1"><image source="blue.png"/>{}</tile>
      <tile id="2"><image source="green.png"/></tile></tileset>{}</map>)",
                                                cells.width, cells.height, map_keys, tileset_keys, in_tileset,
                                                in_red_tile, in_blue_tile, layers));
  }

  /// A scene of the same size as the map that was written last, with that as its first layer.
  LoadedScene level(std::string_view settings, std::string_view more_layers = "") const {
    return load_file(scratch.write(
        "scene.json",
        fmt::format(R"({{"canvas": [{}, {}], {} "layers": [{{"preset": "map.tmx", "name": "level"}}{}]}})",
                    16 * cells.width, 16 * cells.height, settings, more_layers)));
  }

  /// What `import` makes of the map that was written last.
  LoadedScene imported() const {
    run_ok(scratch, "rm -rf out && fxreel import map.tmx -o out/level.json");
    return load_file(scratch.path("out/level.json"));
  }

  Scratch scratch;
  PixelSize cells{2, 2};
  std::string map_keys = R"(tilewidth="16" tileheight="16")";
  std::string tileset_keys;
  std::string in_tileset;
  std::string in_red_tile;
  std::string in_blue_tile;
};

}  // namespace fxreel::test
