// Maps are drawn as Tiled draws them.

#include "support/map_fixture.hpp"

namespace fxreel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class MapPicture : public MapFixture {
 protected:
  /// The bounds of the pixels that are not black, with y down.
  static Rect inked(const Image& image) {
    Rect bounds = Rect::nothing();
    for (int y = 0; y < image.size().height; ++y) {
      for (int x = 0; x < image.size().width; ++x) {
        if (difference(image.at(x, y), black) > 64)
          bounds.include(Rect{{0, 0}, {1, 1}}.moved({1.0 * x, 1.0 * y}));
      }
    }
    return bounds;
  }

  std::string text_map(std::string_view keys, std::string_view words, std::string_view object_keys = "") {
    cells = {12, 8};
    return map(fmt::format(R"(<objectgroup><object x="20" y="10" width="150" height="100" {}>
      <text color="#ffffff" pixelsize="32" {}>{}</text></object></objectgroup>)",
                           object_keys, keys, words));
  }

  Rect text_ink(std::string_view keys, std::string_view words, std::string_view object_keys = "") {
    return inked(render(load_file(text_map(keys, words, object_keys))));
  }
};

TEST_F(MapPicture, WideIsometricTilesOverlapFromLeftToRightInEveryRenderOrder) {
  for (const char* order : {"right-down", "right-up", "left-down", "left-up"}) {
    map_keys =
        fmt::format(R"(orientation="isometric" tilewidth="12" tileheight="6" renderorder="{}")", order);
    const LoadedScene loaded = load_file(map(layer("0,2,1,0")));
    EXPECT_EQ(render(loaded).at(14, 4), blue) << order;
    EXPECT_THAT(loaded.corrections, ElementsAre("isometric-tile-order"));
  }
  map_keys = R"(orientation="isometric" tilewidth="16" tileheight="8")";
  EXPECT_THAT(load_file(map(layer("0,2,1,0"))).corrections, IsEmpty());
}

TEST_F(MapPicture, OrthogonalTilesOverlapInTheRenderOrder) {
  const std::map<std::string, Pixel> on_top{
      {"right-down", blue}, {"left-down", green}, {"right-up", red}, {"left-up", blue}};
  for (const auto& [order, color] : on_top) {
    map_keys = fmt::format(R"(tilewidth="8" tileheight="8" renderorder="{}")", order);
    const LoadedScene loaded = load_file(map(layer("2,1,3,2")));
    EXPECT_EQ(render(loaded).at(12, 4), color) << order;
    EXPECT_THAT(loaded.corrections, IsEmpty());
  }
}

TEST_F(MapPicture, OverlappingTilesFadeOneByOne) {
  const LoadOptions clear{.set = {"background=transparent"}};
  EXPECT_THAT(load_file(map(layer("1,2,0,0", R"(opacity="0.5")"))).corrections, IsEmpty());
  map_keys = R"(tilewidth="8" tileheight="8")";
  const LoadedScene loaded = load_file(map(layer("1,2,0,0", R"(opacity="0.5")")), clear);
  EXPECT_NEAR(render(loaded).at(12, 4).a, 191, 1);
  EXPECT_NEAR(render(loaded).at(4, 4).a, 128, 1);
  EXPECT_THAT(loaded.corrections, ElementsAre("tiles-fade-one-by-one"));
  // Tiles from one image always did, and collision shapes do not change that.
  in_red_tile = R"(<objectgroup><object width="16" height="16"/></objectgroup>)";
  const LoadedScene one_image = load_file(map(layer("1,1,0,0", R"(opacity="0.5")")), clear);
  EXPECT_NEAR(render(one_image).at(12, 4).a, 191, 1);
  EXPECT_THAT(one_image.corrections, IsEmpty());
}

TEST_F(MapPicture, AnimationsPlayInLayersAndObjects) {
  in_red_tile =
      R"(<animation><frame tileid="1" duration="100"/><frame tileid="2" duration="200"/></animation>)";
  const LoadedScene loaded =
      load_file(map(layer("1,0,0,0") + R"(<objectgroup><object gid="1" x="16" y="32"/></objectgroup>)"));
  const std::vector<FrameNumber> frames{0, 5, 6, 17, 18};
  const std::vector<Image> images = render_frames(loaded, frames);
  const std::array colors{blue, blue, green, green, blue};
  for (std::size_t i = 0; i < frames.size(); ++i) {
    EXPECT_EQ(images[i].at(8, 8), colors.at(i)) << frames[i];
    EXPECT_EQ(images[i].at(24, 24), colors.at(i)) << frames[i];
  }
  EXPECT_THAT(loaded.corrections, ElementsAre("tile-animations"));
  EXPECT_EQ(render_frames(imported(), frames), images);
  EXPECT_THAT(load_file(map(layer("2,0,0,3"))).corrections, IsEmpty());
}

TEST_F(MapPicture, AFrameOfNoDurationStays) {
  in_red_tile =
      R"(<animation><frame tileid="1" duration="100"/><frame tileid="2" duration="0"/></animation>)";
  EXPECT_EQ(render(load_file(map(layer("1,0,0,0"))), 30).at(8, 8), green);
}

TEST_F(MapPicture, AnAnimationIsFittedToALoop) {
  in_red_tile =
      R"(<animation><frame tileid="1" duration="200"/><frame tileid="2" duration="200"/></animation>)";
  Assets assets;
  const LoadedScene loaded = load_scene({.name = map(layer("1,0,0,0")), .loop = true}, assets);
  ASSERT_TRUE(loaded.loop.has_value());
  EXPECT_THAT(loaded.loop->obstacles, IsEmpty());
  EXPECT_EQ(render(loaded, loaded.scene->settings.frame_count() - 1).at(8, 8), green);
}

TEST_F(MapPicture, JsonMapsOldAndNewHaveAnimationsAndCollections) {
  const std::string first =
      R"("image": "red.png", "animation": [{"tileid": 0, "duration": 100}, {"tileid": 1, "duration": 100}])";
  for (const std::string& tiles :
       {fmt::format(R"([{{"id": 0, {}}}, {{"id": 1, "image": "blue.png"}}])", first),
        fmt::format(R"({{"0": {{{}}}, "1": {{"image": "blue.png"}}}})", first)}) {
    const LoadedScene loaded = load_file(
        scratch.write("map.tmj", fmt::format(R"({{"width": 1, "height": 1, "tilewidth": 16, "tileheight": 16,
          "tilesets": [{{"firstgid": 4, "tiles": {}}}], "layers": [{{"type": "tilelayer", "data": [4]}}]}})",
                                             tiles)));
    EXPECT_EQ(render(loaded, 0).at(8, 8), red);
    EXPECT_EQ(render(loaded, 8).at(8, 8), blue);
  }
}

TEST_F(MapPicture, ParallaxIsMeasuredFromItsOriginAndMultipliesThroughGroups) {
  cells = {8, 4};
  map_keys += R"( parallaxoriginx="24" parallaxoriginy="16")";
  const std::string path = map(R"(<group parallaxx="0.5"><objectgroup parallaxx="0.5" parallaxy="0">
    <object gid="1" x="32" y="32"/></objectgroup></group>)");
  const auto seen_from = [&](std::string_view place) {
    return inked(render(level(fmt::format(R"("camera": {{"position": {}}},)", place))));
  };
  // With the camera on the origin, the tile is 8 right of the frame's middle and just below it.
  EXPECT_EQ(seen_from("[24, 48]"), (Rect{{72, 32}, {88, 48}}));
  EXPECT_EQ(seen_from("[64, 10]"), (Rect{{62, 32}, {78, 48}}));
  EXPECT_THAT(level(R"("camera": {"zoom": 2},)").corrections, ElementsAre("map-parallax"));
  // Without a camera it lies where it was put.
  EXPECT_EQ(inked(render(load_file(path))), (Rect{{32, 16}, {48, 32}}));
  EXPECT_THAT(load_file(path).corrections, IsEmpty());
  EXPECT_EQ(Sample(imported(), 0).hash(), Sample(load_file(path), 0).hash());
}

TEST_F(MapPicture, ARepeatingImageWithParallaxNeverEnds) {
  map(R"(<imagelayer repeatx="1" parallaxx="0.5"><image source="red.png"/></imagelayer>)");
  for (const char* camera :
       {R"("camera": {"position": [5003, 16]},)", R"("camera": {"position": [-77, 16]},)"}) {
    const Image image = render(level(camera));
    EXPECT_THAT(image.row(8), testing::Each(red));
    EXPECT_THAT(image.row(24), testing::Each(black));
  }
}

TEST_F(MapPicture, LayersBlendInTheirModes) {
  scratch.write("red.png", Image({16, 16}, {200, 100, 50, 255}));
  scratch.write("blue.png", Image({16, 16}, {100, 150, 250, 255}));
  const std::map<std::string, Pixel> results{{"add", {255, 250, 255, 255}},
                                             {"multiply", {78, 59, 49, 255}},
                                             {"darken", {100, 100, 50, 255}},
                                             {"difference", {100, 50, 200, 255}},
                                             {"color-dodge", {255, 243, 255, 255}}};
  for (const auto& [mode, color] : results) {
    const LoadedScene loaded = load_file(
        map(layer("1,1,1,1") + fmt::format(R"(<layer mode="{0}"><data encoding="csv">2,0,0,0</data></layer>
          <objectgroup mode="{0}"><object gid="2" x="16" y="16"/></objectgroup>
          <imagelayer mode="{0}" offsety="16"><image source="blue.png"/></imagelayer>)",
                                           mode)));
    const Image image = render(loaded);
    for (const Pixel pixel : {image.at(8, 8), image.at(24, 8), image.at(8, 24)})
      EXPECT_LE(difference(pixel, color), 1) << mode;
    EXPECT_THAT(loaded.corrections, ElementsAre("tiled-blend-modes"));
  }
  EXPECT_THAT(messages_of_file(map(layer("1,1,1,1", R"(mode="hue")"))),
              HasSubstr("mode: expected normal, add"));
}

TEST_F(MapPicture, OverlappingTilesOfOneImageBlendOneByOne) {
  map_keys = R"(tilewidth="8" tileheight="8")";
  const Image image = render(load_file(map(layer("1,1,0,0", R"(mode="difference")"))));
  EXPECT_EQ(image.at(4, 4), red);
  EXPECT_EQ(image.at(12, 4), black);
}

TEST_F(MapPicture, HexagonalTilesTurnBySixths) {
  Image marked({16, 16}, black);
  for (int i = 0; i < 16; ++i) marked.at(12 + i % 4, 6 + i / 4) = white;  // 6 right of the middle
  scratch.write("red.png", marked);
  cells = {1, 1};
  map_keys += R"( orientation="hexagonal" hexsidelength="8")";
  const std::map<std::uint32_t, Vec2> marks{{diagonal, {11, 13.2}},
                                            {diagonal >> 1U, {5, 13.2}},
                                            {diagonal | diagonal >> 1U, {2, 8}},
                                            {diagonal | mirrored, {5, 2.8}}};
  for (const auto& [bits, place] : marks) {
    const LoadedScene loaded = load_file(map(layer(std::to_string(bits + 1))));
    EXPECT_LT(length(inked(render(loaded)).center() - place), 1) << bits;
    EXPECT_THAT(loaded.corrections, ElementsAre("hexagonal-tile-turns"));
  }
}

TEST_F(MapPicture, TilesAreFittedToTheGridAndObjectsKeepTheirProportions) {
  map_keys = R"(tilewidth="8" tileheight="4")";
  tileset_keys = R"(tilerendersize="grid")";
  EXPECT_EQ(inked(render(load_file(map(layer("0,0,0,1"))))), (Rect{{8, 4}, {16, 8}}));
  tileset_keys += R"( fillmode="preserve-aspect-fit")";
  const LoadedScene loaded = load_file(map(layer("0,0,0,1")));
  EXPECT_EQ(inked(render(loaded)), (Rect{{10, 4}, {14, 8}}));
  EXPECT_THAT(loaded.corrections, ElementsAre("tiles-fitted"));
  const std::string object = R"(<objectgroup><object gid="1" y="8" width="12" height="6"/></objectgroup>)";
  EXPECT_EQ(inked(render(load_file(map(object)))), (Rect{{3, 2}, {9, 8}}));
}

TEST_F(MapPicture, AnObliqueMapShiftsEachRow) {
  map_keys += R"( orientation="oblique" skewx="4")";
  const Image image = render(load_file(map(layer("0,0,0,1"))));
  EXPECT_EQ(image.size(), (PixelSize{40, 32}));
  EXPECT_EQ(inked(image), (Rect{{24, 16}, {40, 32}}));
}

TEST_F(MapPicture, ATemplateBringsItsOwnTileset) {
  scratch.write("set.tsx", R"(<tileset><tile id="0"><image source="green.png"/></tile></tileset>)");
  scratch.write("bush.tx",
                R"(<template><tileset firstgid="1" source="set.tsx"/><object gid="1"/></template>)");
  const std::string path = map(R"(<objectgroup><object template="bush.tx" y="16"/></objectgroup>)");
  EXPECT_EQ(messages_of_file(path), "");
  EXPECT_EQ(render(load_file(path)).at(8, 8), green);
}

// In DejaVu Sans at 32 pixels, a line is 38 high, its baseline is 29.7 down, and an H is 23.3 high.
TEST_F(MapPicture, TextStandsInItsBoxAsInTiled) {
  const auto is_about = [](const Rect& a, const Rect& b) {
    return length(a.min - b.min) < 1.5 && length(a.max - b.max) < 1.5;
  };
  const Rect top_left{{23, 16}, {41, 40}};
  EXPECT_PRED2(is_about, text_ink("", "H"), top_left);
  EXPECT_PRED2(is_about, text_ink(R"(halign="right" valign="bottom")", "H"), top_left.moved({126, 62}));
  EXPECT_PRED2(is_about, text_ink(R"(halign="center" valign="center")", "H"), top_left.moved({63, 31}));
  EXPECT_PRED2(is_about, text_ink("", "H\nH"), (Rect{top_left.min, {41, 78}}));
  EXPECT_PRED2(is_about, text_ink(R"(valign="bottom")", "H\nH"), (Rect{{23, 40}, {41, 102}}));
  EXPECT_PRED2(is_about, text_ink("", "H", R"(rotation="90")"), (Rect{{0, 13}, {14, 31}}));
  EXPECT_LT(text_ink("", "HHHH HHHH").max.y, 45);
  EXPECT_GT(text_ink(R"(wrap="1")", "HHHH HHHH").max.y, 70);
  EXPECT_GT(text_ink(R"(underline="1")", "H").max.y, top_left.max.y);
  EXPECT_GT(text_ink(R"(bold="1")", "HHH").max.x, text_ink("", "HHH").max.x + 4);
}

TEST_F(MapPicture, TextIsTheSameFromJsonAndAfterImport) {
  const LoadedScene loaded = load_file(text_map(R"(italic="1")", "a &lt;b&gt;"));
  EXPECT_THAT(loaded.corrections, ElementsAre("tiled-text-objects"));
  EXPECT_EQ(render(imported()), render(loaded));
  const std::string json = R"({"width": 12, "height": 8, "tilewidth": 16, "tileheight": 16, "layers": [
    {"type": "objectgroup", "objects": [{"x": 20, "y": 10, "width": 150, "height": 100,
     "text": {"text": "a <b>", "color": "#ffffff", "pixelsize": 32, "italic": true}}]}]})";
  EXPECT_EQ(render(load_file(scratch.write("map.tmj", json))), render(loaded));
}

TEST_F(MapPicture, AFontOrALetterThatThisHostLacksDoesNotStopAMap) {
  const std::string path = text_map(R"(fontfamily="No Such Face")", "H\U0010fffd");
  EXPECT_THAT(messages_of_file(path),
              testing::AllOf(HasSubstr("so DejaVu Sans stands in"), HasSubstr("a mark stands in")));
  EXPECT_FALSE(inked(render(load_file(path))).empty());
}

TEST_F(MapPicture, ATextTakesNoNameFromASurface) {
  const Sample sample(load_file(map(R"(<objectgroup><object name="door"><text>Exit</text></object>
    <object name="door" width="4" height="4"/></objectgroup>)")),
                      0);
  EXPECT_NE(sample.world().layer(sample.id_of("door")).traits().surface, nullptr);
}

}  // namespace
}  // namespace fxreel::test
