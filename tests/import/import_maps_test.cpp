#include <zstd.h>

#include "support/hose_scenes.hpp"
#include "support/import_files.hpp"
#include "support/process.hpp"
#include "surfaces/surface.hpp"

namespace fxreel::test {
namespace {

/// Two tiles of 2 by 2 pixels with magenta around them. The first is red, green, blue and white in reading
/// order, and the second is grey.
constexpr Pixel tile_grey{90, 90, 90, 255};
constexpr std::string_view two_tiles =
    R"(tilewidth="2" tileheight="2" margin="1" spacing="1"><image source="art/sheet.png"/></tileset>)";

class MapImport : public testing::Test {
 protected:
  MapImport() {
    Image sheet({7, 4}, {255, 0, 255, 255});
    const std::array corners{red, green, blue, white};
    for (int i = 0; i < 4; ++i) {
      sheet.at(1 + i % 2, 1 + i / 2) = corners.at(static_cast<std::size_t>(i));
      sheet.at(4 + i % 2, 1 + i / 2) = tile_grey;
    }
    scratch.write("art/sheet.png", sheet);
  }

  std::string tmx(std::string_view inside, std::string_view keys = R"(width="2" height="2")") const {
    return scratch.write(
        "map.tmx", fmt::format(R"(<map tilewidth="2" tileheight="2" {}><tileset firstgid="1" {}{}</map>)",
                               keys, two_tiles, inside));
  }

  Image with_data(std::string_view keys, std::string_view data) const {
    return render(load_file(tmx(fmt::format("<layer><data {}>{}</data></layer>", keys, data))));
  }

  /// The corners of a surface on the canvas of a map that is 200 points square.
  std::vector<Vec3> corners_of(std::string_view inside, std::string_view keys = "") const {
    const Sample sample(load_file(tmx(inside, fmt::format(R"(width="100" height="100" {})", keys))), 0);
    std::vector<Vec3> corners;
    for (const Animated<Vec2>& corner : sample.world().layer(sample.id_of("it")).traits().surface->path)
      corners.push_back(sample.moment("it").pose.point(at_depth(corner.at(0))));
    return corners;
  }

  Scratch scratch;
};

TEST_F(MapImport, EveryEncodingGivesTheSamePicture) {
  const Image csv = with_data(R"(encoding="csv")", "\r\n1,0,\r\n2,2\r\n");
  EXPECT_EQ(csv.size(), (PixelSize{4, 4}));
  EXPECT_THAT(csv.row(0), testing::ElementsAre(red, green, black, black));
  EXPECT_THAT(csv.row(1), testing::ElementsAre(blue, white, black, black));
  EXPECT_THAT(csv.row(3), testing::Each(tile_grey));
  const std::string bytes("\1\0\0\0\0\0\0\0\2\0\0\0\2\0\0\0", 16);
  std::string zstandard(100, '\0');
  zstandard.resize(ZSTD_compress(zstandard.data(), zstandard.size(), bytes.data(), bytes.size(), 1));
  EXPECT_EQ(with_data(R"(encoding="base64")", base64(bytes)), csv);
  EXPECT_EQ(with_data(R"(encoding="base64" compression="zlib")", "\n " + base64(zlib_packed(bytes))), csv);
  EXPECT_EQ(with_data(R"(encoding="base64" compression="gzip")", base64(gzip_packed(bytes))), csv);
  EXPECT_EQ(with_data(R"(encoding="base64" compression="zstd")", base64(zstandard)), csv);
  EXPECT_EQ(with_data("", R"(<tile gid="1"/><tile/><tile gid="2"/><tile gid="2"/>)"), csv);
  scratch.write(
      "sets/set.tsj",
      R"({"tilewidth": 2, "tileheight": 2, "margin": 1, "spacing": 1, "image": "..\\art\\sheet.png"})");
  const std::string json =
      R"({"version": 1.4, "width": 2, "height": 2, "tilewidth": 2, "tileheight": 2, "tilesets": [{"firstgid": 5, "source": "sets/set.tsj"}],
    "layers": [{"type": "tilelayer", "data": [5, 0, 6, 6]}]})";
  EXPECT_EQ(render(load_file(scratch.write("map.json", json))), csv);
}

TEST_F(MapImport, FlipsAreTiledsOwn) {
  // Mirrored, upside down, mirrored about the diagonal, and a quarter turn clockwise.
  const Image image = with_data(R"(encoding="csv")", "2147483649,1073741825,536870913,2684354561");
  EXPECT_THAT(image.row(0), testing::ElementsAre(green, red, blue, white));
  EXPECT_THAT(image.row(2), testing::ElementsAre(red, blue, blue, red));
  EXPECT_THAT(image.row(3), testing::ElementsAre(green, white, white, green));
}

TEST_F(MapImport, TilesMeetWithoutASeamAtAnyScaleOrTurn) {
  std::string rows = R"("2")";
  for (int i = 0; i < 60; ++i) rows.insert(1, "2 ");
  const std::string row = rows;
  for (int i = 0; i < 60; ++i) rows += ',' + row;
  for (const double scale : {0.37, 1.0, 4.3}) {
    const std::string layer = fmt::format(
        R"({{"type": "tiles", "position": [12.3, 12.6], "scale": {}, "rotation": 17, "cell": 2, "rows": [{}],
      "tilesets": [{{"image": "{}", "margin": 1, "spacing": 1}}]}})",
        scale, rows, scratch.path("art/sheet.png"));
    EXPECT_EQ(render(scene(layer, R"("canvas": [24, 24])")), Image({24, 24}, tile_grey)) << scale;
  }
}

TEST_F(MapImport, AnInfiniteMapIsCroppedToItsChunks) {
  const std::string layer =
      R"(<layer><data encoding="csv"><chunk x="-2" y="-2" width="2" height="2">1,0,0,0</chunk>
    <chunk x="0" y="0" width="2" height="1">0,2</chunk></data></layer>)";
  const Image image = render(load_file(tmx(layer, R"(width="30" height="20" infinite="1")")));
  EXPECT_EQ(image.size(), (PixelSize{8, 6}));
  EXPECT_EQ(image.at(0, 0), red);
  EXPECT_EQ(image.at(7, 5), tile_grey);
}

TEST_F(MapImport, IsometricAndStaggeredCellsLieWhereTiledPutsThem) {
  const std::string layer = R"(<layer><data encoding="csv">0,0,1,0</data></layer>)";
  const Image isometric = render(load_file(tmx(layer, R"(width="2" height="2" orientation="isometric")")));
  EXPECT_EQ(isometric.size(), (PixelSize{4, 4}));
  EXPECT_EQ(isometric.at(0, 1), red);
  const Image staggered = render(load_file(
      tmx(layer, R"(width="2" height="2" orientation="staggered" staggeraxis="y" staggerindex="odd")")));
  EXPECT_EQ(staggered.size(), (PixelSize{5, 3}));
  EXPECT_EQ(staggered.at(1, 1), red);
}

TEST_F(MapImport, HexagonalAndStaggeredGridsHaveTiledsPitch) {
  struct Case {
    std::string keys;
    PixelSize map;
    PixelSize foot;  // the bottom left of the third cell of the second row, from the top left
  };
  const std::string hexagons = R"(orientation="hexagonal" hexsidelength="4" tilewidth="12" tileheight="8" )";
  const std::string diamonds = R"(orientation="staggered" tilewidth="12" tileheight="8" )";
  const std::vector<Case> cases{
      {hexagons + R"(staggeraxis="y" staggerindex="odd")", {42, 14}, {30, 14}},
      {hexagons + R"(staggeraxis="y" staggerindex="even")", {42, 14}, {24, 14}},
      {hexagons + R"(staggeraxis="x" staggerindex="odd")", {28, 20}, {16, 16}},
      {hexagons + R"(staggeraxis="x" staggerindex="even")", {28, 20}, {16, 20}},
      {diamonds + R"(staggeraxis="y" staggerindex="even")", {42, 12}, {24, 12}},
      {diamonds + R"(staggeraxis="x" staggerindex="odd")", {24, 20}, {12, 16}},
      {diamonds + R"(staggeraxis="x" staggerindex="even")", {24, 20}, {12, 20}},
      // Odd sizes are rounded down, so that no cell starts at half a pixel.
      {R"(orientation="hexagonal" hexsidelength="4" tilewidth="13" tileheight="9")", {42, 14}, {30, 14}},
      {R"(orientation="hexagonal" hexsidelength="5" tilewidth="13" tileheight="9")", {42, 16}, {30, 16}}};
  for (const Case& one : cases) {
    SCOPED_TRACE(one.keys);
    const Image image = render(load_file(scratch.write(
        "map.tmx",
        fmt::format(
            R"(<map width="3" height="2" {}><tileset {}<layer><data encoding="csv">0,0,0,0,0,1</data></layer></map>)",
            one.keys, two_tiles))));
    ASSERT_EQ(to_string(image.size()), to_string(one.map));
    EXPECT_EQ(image.at(one.foot.width, one.foot.height - 1), blue);
    EXPECT_EQ(image.at(one.foot.width + 1, one.foot.height - 2), green);
  }
}

TEST_F(MapImport, ACollectionsImagesStandOnTheirCellsAtTheirOwnSizes) {
  scratch.write("sets/tall.png", Image({1, 3}, red));
  scratch.write("sets/wide.png", Image({3, 1}, green));
  scratch.write("sets/things.tsx", R"(<tileset tilewidth="3" tileheight="3" columns="0">
    <tile id="0"><image source="tall.png"/></tile><tile id="4"><image source="wide.png"/></tile>
    <tile id="7" x="1" y="2" width="2" height="1"><image source="../art/sheet.png"/></tile></tileset>)");
  const std::string path = tmx(R"(<tileset firstgid="3" source="sets/things.tsx"/>
    <layer><data encoding="csv">0,10,0,3,7,0</data></layer>
    <objectgroup><object gid="3" x="4" y="2" width="2" height="2"/></objectgroup>)",
                               R"(width="3" height="2")");
  const Image image = render(load_file(path));
  EXPECT_THAT(image.row(0), testing::ElementsAre(black, black, black, black, red, red));
  EXPECT_THAT(image.row(1), testing::ElementsAre(red, black, blue, white, red, red));
  EXPECT_THAT(image.row(3), testing::ElementsAre(red, black, green, green, green, black));
  run_ok(scratch, "fxreel import map.tmx -o out/level.json && rm -r art sets");
  EXPECT_EQ(render(load_file(scratch.path("out/level.json"))), image);
}

TEST_F(MapImport, OffsetsAddUpAndObjectsTurnClockwiseAboutTheirCorner) {
  const std::vector<Vec3> box =
      corners_of(R"(<group offsetx="10" offsety="20"><objectgroup offsetx="1" offsety="-2">
    <object name="it" x="30" y="40" width="8" height="4" rotation="90"/></objectgroup></group>)");
  ASSERT_EQ(box.size(), 4U);
  EXPECT_TRUE(is_near(box[0], {41, 142, 0}));
  EXPECT_TRUE(is_near(box[2], {37, 134, 0}));
  const std::string line =
      R"(<objectgroup><object name="it" x="10" y="20"><polyline points="0,0 4,-8"/></object></objectgroup>)";
  EXPECT_TRUE(is_near(corners_of(line).at(1), {14, 188, 0}));
  EXPECT_TRUE(is_near(corners_of(line, R"(orientation="isometric")").at(1), {101, 187, 0}));
}

TEST_F(MapImport, AnEllipseFillsItsBoxAndATemplateGivesItsShape) {
  scratch.write("oval.tx",
                R"(<template><object name="it" width="80" height="20"><ellipse/></object></template>)");
  const std::vector<Vec3> oval =
      corners_of(R"(<objectgroup><object template="oval.tx" x="20" y="30" height="40"/></objectgroup>)");
  EXPECT_GT(oval.size(), 30U);
  for (const Vec3 point : oval) EXPECT_NEAR(length(Vec2{(point.x - 60) / 40, (point.y - 150) / 20}), 1, 1e-4);
}

TEST_F(MapImport, SurfacesLieOverArtThatComesAfterThem) {
  scratch.write("sky.png", Image({8, 8}, blue));
  const Image image = render(load_file(tmx(
      R"(<objectgroup color="#ff0000"><object x="0" y="2"><polyline points="0,0 8,0"/></object></objectgroup>
    <imagelayer offsetx="2"><image source="sky.png"/></imagelayer>
    <objectgroup><object gid="2" x="4" y="8" width="4" height="2"/></objectgroup>
    <imagelayer visible="0"><image source="sky.png"/></imagelayer>)",
      R"(width="4" height="4")")));
  EXPECT_EQ(image.at(4, 2), red);
  EXPECT_THAT(image.row(7),
              testing::ElementsAre(black, black, blue, blue, tile_grey, tile_grey, tile_grey, tile_grey));
}

TEST_F(MapImport, ARepeatingImageCoversTheMapAndItsKeyColourIsClear) {
  const Image image = render(load_file(tmx(
      R"(<imagelayer repeatx="1" offsetx="3"><image source="art/sheet.png" trans="ff00ff"/></imagelayer>)",
      R"(width="4" height="2")")));
  EXPECT_THAT(image.row(1),
              testing::ElementsAre(tile_grey, tile_grey, black, black, red, green, black, tile_grey));
}

TEST_F(MapImport, AnAbsentTilesetIsAWarningAndItsCellsStillShow) {
  const std::string path =
      tmx(R"(<tileset firstgid="9" source="gone.tsx"/><layer><data encoding="csv">9,0,0,1</data></layer>)");
  for (const char* part : {"warning: cannot read", "gone.tsx"})
    EXPECT_THAT(messages_of_file(path), testing::HasSubstr(part));
  const Image image = render(load_file(path));
  EXPECT_NE(image.at(0, 0), black);
  EXPECT_EQ(image.at(2, 2), red);
}

TEST_F(MapImport, StandInsFillAHexagonalGrid) {
  for (const char* axis : {"x", "y"}) {
    const Image image = render(load_file(scratch.write(
        "map.tmx",
        fmt::format(
            R"(<map orientation="hexagonal" staggeraxis="{}" hexsidelength="8" tilewidth="16" tileheight="16" width="3" height="3">
        <layer><data encoding="csv">1,1,1,1,1,1,1,1,1</data></layer></map>)",
            axis))));
    EXPECT_EQ(image.at(0, 0), black);
    for (std::size_t y = 10; y < 34; ++y)
      EXPECT_THAT(image.row(static_cast<int>(y)).subspan(10, 24), testing::Each(testing::Ne(black)))
          << axis << y;
  }
}

TEST_F(MapImport, ATilePastItsImageIsAWarning) {
  EXPECT_EQ(messages_of_file(tmx(R"(<layer><data encoding="csv">1,2,0,1</data></layer>)")), "");
  EXPECT_THAT(messages_of_file(tmx(R"(<layer><data encoding="csv">1,2,9,1</data></layer>)")),
              testing::HasSubstr("warning: layers[0].rows: tile 9 is not in its tileset's image"));
}

TEST_F(MapImport, DamagedLayersAreRefused) {
  const std::map<std::string, std::string> faults{
      {R"(<layer><data encoding="csv">1,2,1</data></layer>)", "expected 2 by 2 tiles, found 3"},
      {R"(<layer><data encoding="csv">1,x,1,1</data></layer>)", "expected the number of a tile"},
      {R"(<layer><data encoding="base64" compression="zlib">eJxj</data></layer>)",
       "compressed data is damaged"},
      {R"(<layer width="99999" height="99999"><data encoding="csv">1</data></layer>)", "which is the limit"},
      {R"(<objectgroup><object x="1,5"/></objectgroup>)", "write numbers with a decimal point"}};
  for (const auto& [inside, message] : faults)
    EXPECT_THAT(messages_of_file(tmx(inside)), testing::HasSubstr(message));
}

TEST_F(MapImport, TheWrittenSceneRendersTheSameWithoutTheOriginals) {
  const std::string path = tmx(
      R"(<layer name="a" opacity="0.5" tintcolor="#ff80ff"><data encoding="csv">1,2147483649,0,2</data></layer>
    <objectgroup name="a"><object name="a" x="1" y="3.5" width="0.5" height="9" rotation="33"/><object name="a"><point/></object></objectgroup>)");
  const Image before = render(load_file(path));
  run_ok(scratch, "fxreel import map.tmx -o out/level.json && rm -r art map.tmx");
  EXPECT_THAT(scratch.read("out/level.json"), testing::HasSubstr(R"(" 1 1h")"));
  EXPECT_EQ(render(load_file(scratch.path("out/level.json"))), before);
}

TEST_F(MapImport, NeverOverwritesItsInput) {
  const std::string map =
      R"({"type": "map", "width": 1, "height": 1, "tilewidth": 2, "tileheight": 2, "layers": []})";
  scratch.write("map.json", map);
  EXPECT_EQ(run(scratch, "fxreel import map.json -o art/../map.json").code, 2);
  EXPECT_EQ(scratch.read("map.json"), map);
}

}  // namespace
}  // namespace fxreel::test
