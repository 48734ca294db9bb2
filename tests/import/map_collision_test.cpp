// Tiles' own collision shapes become surfaces.

#include "base/random.hpp"
#include "import/tiled/shape_union.hpp"
#include "support/map_fixture.hpp"
#include "surfaces/surface.hpp"

namespace fxreel::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;
using testing::UnorderedElementsAreArray;

/// Positive for one that runs counter-clockwise.
double area_within(const Polyline& loop) {
  double twice = 0;
  for (std::size_t i = 0; i < loop.size(); ++i) twice += cross(loop[i], loop[(i + 1) % loop.size()]);
  return twice / 2;
}

Polyline box_outline(const Rect& box) {
  const std::array<Vec2, 4> corners = box.corners();
  return {corners.begin(), corners.end()};
}

auto has_corners(const Polyline& corners) { return UnorderedElementsAreArray(corners); }

class MapCollision : public MapFixture {
 protected:
  MapCollision() {
    in_red_tile = shapes(R"(<object width="16" height="16"/>)");
    // A ramp that rises to the right, over half of the tile's height.
    in_blue_tile = shapes(R"(<object y="16"><polygon points="0,0 16,0 16,-8"/></object>)");
  }

  static std::string shapes(std::string_view objects) {
    return fmt::format("<objectgroup>{}</objectgroup>", objects);
  }

  /// Of all the surfaces, on the canvas.
  static std::vector<Polyline> paths_in(const LoadedScene& loaded) {
    const Sample sample(loaded, 0);
    std::vector<Polyline> paths;
    for (const SurfaceTable::Entry& entry : sample.world().surfaces().entries()) {
      for (Polyline& path : entry.surface->paths_at(0)) {
        for (Vec2& corner : path)
          corner = sample.world().moment(entry.layer, 0).pose.point(at_depth(corner)).xy();
        paths.push_back(std::move(path));
      }
    }
    return paths;
  }
  std::vector<Polyline> paths_of(std::string_view layers) const { return paths_in(load_file(map(layers))); }
};

TEST_F(MapCollision, NeighboursShareOneOutline) {
  cells = {3, 2};
  const std::vector<Polyline> paths = paths_of(layer("0,0,1,2,1,1", R"(offsetx="1" visible="0")"));
  EXPECT_THAT(paths,
              ElementsAre(has_corners({{1, 0}, {49, 0}, {49, 32}, {33, 32}, {33, 16}, {17, 16}, {17, 8}})));
  EXPECT_EQ(paths_in(imported()), paths);
}

TEST_F(MapCollision, ARoomHasAnOuterAndAnInnerWall) {
  cells = {3, 3};
  EXPECT_THAT(paths_of(layer("1,1,1,1,3,1,1,1,1")),
              testing::UnorderedElementsAre(has_corners(box_outline({{0, 0}, {48, 48}})),
                                            has_corners(box_outline({{16, 16}, {32, 32}}))));
}

TEST_F(MapCollision, ShapesFlipAndTurnWithTheirTile) {
  cells = {1, 1};
  const std::map<std::uint32_t, Polyline> ramps{{0, {{0, 0}, {16, 0}, {16, 8}}},
                                                {mirrored, {{0, 0}, {16, 0}, {0, 8}}},
                                                {upside_down, {{0, 16}, {16, 16}, {16, 8}}},
                                                {diagonal, {{16, 16}, {16, 0}, {8, 0}}},
                                                {diagonal | mirrored, {{0, 16}, {0, 0}, {8, 0}}}};
  for (const auto& [bits, corners] : ramps)
    EXPECT_THAT(paths_of(layer(std::to_string(bits + 2))), ElementsAre(has_corners(corners))) << bits;
}

TEST_F(MapCollision, ShapesThatMissTheTilesEdgeByAHairStillJoin) {
  in_red_tile = shapes(R"(<object x="0.18" y="4" width="15.7" height="12.2"/>)");
  EXPECT_THAT(paths_of(layer("0,0,1,1")), ElementsAre(has_corners(box_outline({{0, 0}, {32, 12}}))));
}

TEST_F(MapCollision, LinesJoinEndToEndAndEllipsesStayRound) {
  in_red_tile =
      shapes(R"(<object y="4"><polyline points="0,0 16,0"/></object><object x="3" y="3"><point/></object>)");
  EXPECT_THAT(paths_of(layer(fmt::format("0,0,1,{}", mirrored + 1))),
              ElementsAre(has_corners({{0, 12}, {32, 12}})));
  in_red_tile = shapes(R"(<object x="2" y="2" width="12" height="12"><ellipse/></object>)");
  const std::vector<Polyline> circle = paths_of(layer("0,0,0,1"));
  ASSERT_THAT(circle, ElementsAre(SizeIs(testing::Ge(16U))));
  for (const Vec2 corner : circle[0]) EXPECT_NEAR(length(corner - Vec2{24, 8}), 6, 0.01);
}

TEST_F(MapCollision, TileObjectsScaleTurnAndJoin) {
  EXPECT_THAT(paths_of(shapes(R"(<object gid="2" x="4" y="2" width="8" height="32" rotation="90"/>)")),
              ElementsAre(has_corners({{4, 30}, {4, 22}, {20, 22}})));
  tileset_keys = R"(objectalignment="center")";
  EXPECT_THAT(paths_of(shapes(R"(<object gid="1" x="8" y="8"/><object gid="1" x="20" y="8"/>)")),
              ElementsAre(has_corners(box_outline({{0, 16}, {28, 32}}))));
}

TEST_F(MapCollision, AnIsometricTilesetMeasuresAlongItsDiamond) {
  map_keys = R"(orientation="isometric" tilewidth="16" tileheight="8")";
  in_tileset = R"(<grid orientation="isometric" width="16" height="8"/>)";
  in_red_tile = shapes(R"(<object width="8" height="8"/>)");
  EXPECT_THAT(paths_of(layer("1,1,1,1")), ElementsAre(has_corners({{16, 0}, {32, 8}, {16, 16}, {0, 8}})));
}

TEST_F(MapCollision, AJsonTilesetGivesShapesToo) {
  const std::string json = R"({"width": 2, "height": 1, "tilewidth": 16, "tileheight": 16, "tilesets": [
    {"firstgid": 1, "image": "red.png", "tileoffset": {"x": 2, "y": -1},
     "tiles": [{"id": 0, "objectgroup": {"objects": [{"x": 0, "y": 8, "width": 16, "height": 8}]}}]}],
    "layers": [{"type": "tilelayer", "data": [1, 1]}]})";
  EXPECT_THAT(paths_in(load_file(scratch.write("map.tmj", json))),
              ElementsAre(has_corners(box_outline({{2, 1}, {34, 9}}))));
}

TEST_F(MapCollision, ABodySlidesOverEveryJoinAndStopsAtAnotherIsland) {
  cells = {8, 2};
  map(layer("0,0,0,0,0,0,0,1, 1,1,1,1,1,1,1,0"));
  const LoadedScene loaded = level("", R"(, {"type": "body", "name": "puck", "position": [8, 18], "radius": 2,
    "velocity": [60, 0], "gravity": [0, -500], "collide": {"level/ground_shapes": {"restitution": 0}}})");
  EXPECT_LT(length(Sample(loaded, 1).moment("puck").pose.origin - Vec3{68, 18, 0}), 0.1);
  EXPECT_LT(length(Sample(loaded, 3).moment("puck").pose.origin - Vec3{110, 18, 0}), 0.1);
  EXPECT_THAT(loaded.corrections, ElementsAre("tile-collision-shapes"));
}

TEST_F(MapCollision, WallsCastShadowsAndAreOtherwiseUnseen) {
  cells = {5, 1};
  const std::string path = map(layer("3,3,1,3,3"));
  const LoadedScene lit = level("", R"(, {"type": "darkness", "color": "black"},
    {"type": "light", "position": [8, 8], "radius": 400, "shadows": true})");
  EXPECT_GT(render(lit).at(24, 8).g, 128);
  EXPECT_EQ(render(lit).at(60, 8), black);
  EXPECT_THAT(lit.corrections, ElementsAre("tile-collision-shapes"));
  EXPECT_THAT(level("", R"(, {"type": "hose"})").corrections, IsEmpty());
  const Image with_shapes = render(load_file(path));
  in_red_tile.clear();
  EXPECT_EQ(render(load_file(map(layer("3,3,1,3,3")))), with_shapes);
}

TEST_F(MapCollision, ALargeLevelIsStillOneSurface) {
  cells = {120, 100};
  std::string data;
  for (int i = 0; i < 12'000; ++i) data += (i % 2 == 0 && i / 120 % 2 == 0) ? "1," : "0,";
  const LoadedScene loaded = load_file(map(layer(data)));
  EXPECT_THAT(loaded.scene->layers, SizeIs(2));
  EXPECT_THAT(paths_in(loaded), SizeIs(3'000));
}

TEST_F(MapCollision, AMapPastTheLimitIsStillDrawn) {
  cells = {100, 100};
  std::string points;
  for (int i = 0; i < 1000; ++i) points += fmt::format("{},{} ", i % 16, i % 7);
  in_red_tile = shapes(fmt::format(R"(<object><polyline points="{}"/></object>)", points));
  std::string data;
  for (int i = 0; i < 10'000; ++i) data += "1,";
  const LoadedScene loaded = load_file(map(layer(data)));
  EXPECT_THAT(loaded.scene->layers, SizeIs(1));
  EXPECT_THAT(loaded.warnings.sorted().at(0).message, testing::HasSubstr("collision shapes are left out"));
}

TEST(ShapeUnion, OverlapsCopiesAndEitherWindingGiveOneBorder) {
  ShapeUnion shapes;
  shapes.add_solid(box_outline({{0, 0}, {4, 4}}));
  shapes.add_solid(box_outline({{0, 0}, {4, 4}}));
  shapes.add_solid({{2, 0}, {2, 2}, {6, 2}, {6, 0}});
  shapes.add_solid(box_outline({{1, 1}, {2, 2}}));
  const JoinedPaths paths = shapes.joined().value_or(JoinedPaths{});
  EXPECT_THAT(paths.loops, ElementsAre(has_corners({{0, 0}, {6, 0}, {6, 2}, {4, 2}, {4, 4}, {0, 4}})));
  EXPECT_THAT(paths.lines, IsEmpty());
}

TEST(ShapeUnion, RandomTrianglesGiveClosedBordersAroundTheirArea) {
  for (int round = 0; round < 40; ++round) {
    // On a coarse grid, many corners and edges fall on one another.
    const double pitch = round % 2 == 0 ? 4 : 0.001;
    ShapeUnion shapes;
    std::vector<Polyline> triangles(12);
    std::int64_t drawn = 0;
    const auto pick = [&] {
      return std::floor(RandomKey().child(round).child(++drawn).uniform(0) * 20 / pitch) * pitch;
    };
    for (Polyline& triangle : triangles)
      shapes.add_solid(triangle = {{pick(), pick()}, {pick(), pick()}, {pick(), pick()}});
    const auto is_covered = [&](Vec2 point) {
      return std::ranges::any_of(triangles, [point](const Polyline& t) {
        const bool side = cross(t[1] - t[0], point - t[0]) > 0;
        return area_within(t) != 0 && side == (cross(t[2] - t[1], point - t[1]) > 0) &&
               side == (cross(t[0] - t[2], point - t[2]) > 0);
      });
    };
    double sampled = 0;
    for (int i = 0; i < 10'000; ++i)
      sampled += is_covered(Vec2{i % 100 + 0.37, std::floor(i / 100.0) + 0.61} * 0.2) ? 0.04 : 0;
    const JoinedPaths paths = shapes.joined().value_or(JoinedPaths{});
    double area = 0;
    for (const Polyline& loop : paths.loops) area += area_within(loop);
    EXPECT_NEAR(area, sampled, 2.5) << round;
    EXPECT_THAT(paths.lines, IsEmpty()) << round;
  }
}

}  // namespace
}  // namespace fxreel::test
