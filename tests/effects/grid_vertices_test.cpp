// Where each grid effect puts its vertices. Unless it says otherwise, an answer comes from cocos2d's formula
// for a window of 480x320 points, at progress 0.3 and with the defaults.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "support/scenes.hpp"
#include "support/scratch.hpp"
#include "view/effect_stack.hpp"

namespace fxreel::test {
namespace {

constexpr Vec2 window{480, 320};

/// The mesh of a scene that lasts a second and has these effects.
Mesh mesh_at(Seconds time, std::string_view effects, std::string_view settings = "") {
  const LoadedScene loaded =
      load(scene("", fmt::format(R"("duration": 1, "effects": [{}], {})", effects, settings)));
  MeshLayout layout;
  for (const SceneEffect& effect : loaded.scene->effects)
    layout = layout.shared_with(effect.behaviour->layout()).value();
  const Sample sample(loaded, time);
  Mesh mesh(window, layout);
  EffectStack(sample.world(), std::nullopt, sample.world().canvas_moment(time)).deform(mesh);
  return mesh;
}

Mesh mesh_of(std::string_view type, std::string_view keys = "", Seconds time = 0.3) {
  return mesh_at(time, fmt::format(R"({{"type": "{}", {}}})", type, keys));
}

testing::AssertionResult is_at(const Mesh& mesh, std::size_t i, std::size_t j, Vec3 expected) {
  const Vec3 found = mesh.point(i, j).position;
  if (length(found - expected) < 2e-3) return testing::AssertionSuccess();
  return testing::AssertionFailure() << fmt::format("it is at ({}, {}, {})", found.x, found.y, found.z);
}

/// From its bottom left corner to its top right one.
Rect tile_of(const Mesh& mesh, int column, int row) {
  const Mesh::Span across = mesh.across().tiles.at(static_cast<std::size_t>(column));
  const Mesh::Span up = mesh.up().tiles.at(static_cast<std::size_t>(row));
  return {mesh.point(across.first, up.first).position.xy(), mesh.point(across.last, up.last).position.xy()};
}

std::vector<Vec3> offsets_in(const Mesh& mesh) {
  std::vector<Vec3> offsets;
  for (std::size_t j = 0; j < mesh.up().lines.size(); ++j) {
    for (std::size_t i = 0; i < mesh.across().lines.size(); ++i)
      offsets.push_back(mesh.point(i, j).position - at_depth(mesh.fraction(i, j) * window));
  }
  return offsets;
}

std::set<int> hidden_in(const Mesh& mesh) {
  std::set<int> hidden;
  const Cells tiles = mesh.layout().tiles;
  for (int number = 0; number < tiles.count(); ++number) {
    if (mesh.is_hidden(number / tiles.rows, number % tiles.rows)) hidden.insert(number);
  }
  return hidden;
}

/// Uniform from -most to most: centred, with the right spread and nothing beyond.
void expect_uniform(const std::vector<Vec3>& offsets, double Vec3::*axis, double most) {
  double sum = 0;
  double squares = 0;
  for (const Vec3& offset : offsets) {
    ASSERT_LE(std::abs(offset.*axis), most + 1e-9);
    sum += offset.*axis;
    squares += offset.*axis * offset.*axis;
  }
  const auto count = static_cast<double>(offsets.size());
  EXPECT_NEAR(sum / count, 0, 2 * most / std::sqrt(count));
  EXPECT_NEAR(squares / count, most * most / 3, most * most / std::sqrt(count));
}

TEST(GridVertices, Waves3d) { EXPECT_TRUE(is_at(mesh_of("waves_3d"), 5, 3, {160, 96, -21.974})); }

TEST(GridVertices, Ripple) {
  const Mesh mesh = mesh_of("ripple", R"("grid": [15, 10])");
  EXPECT_TRUE(is_at(mesh, 5, 3, {160, 96, 33.709}));
  EXPECT_FALSE(mesh.has_moved(1, 1));
}

TEST(GridVertices, LensHasNoPitAndCanBeHollow) {
  EXPECT_TRUE(is_at(mesh_of("lens"), 5, 3, {160, 96, 113.785}));
  EXPECT_TRUE(is_at(mesh_of("lens", R"("amplitude": -0.7)"), 5, 3, {160, 96, -113.785}));
  EXPECT_TRUE(is_at(mesh_of("lens", R"("grid": [2, 2])"), 1, 1, {240, 160, 168}));
}

TEST(GridVertices, LiquidKeepsItsBorder) {
  const Mesh mesh = mesh_of("liquid", R"("grid": [15, 10])");
  EXPECT_TRUE(is_at(mesh, 5, 3, {165.622, 111.972, 0}));
  EXPECT_FALSE(mesh.has_moved(0, 3) || mesh.has_moved(15, 3) || mesh.has_moved(5, 0) ||
               mesh.has_moved(5, 10));
}

TEST(GridVertices, WavesUseTheDisplacedXForY) {
  const double phase = 2 * std::numbers::pi * 4 * 0.3;
  const double x = 150 + 20 * std::sin(phase + 0.8);
  EXPECT_TRUE(is_at(mesh_of("waves"), 5, 3, {x, 80 + 20 * std::sin(phase + 0.01 * x), 0}));
  EXPECT_TRUE(is_at(mesh_of("waves", R"("direction": "vertical")"), 5, 3, {x, 80, 0}));
  EXPECT_TRUE(is_at(mesh_of("waves", R"("direction": "horizontal")"), 5, 3,
                    {150, 80 + 20 * std::sin(phase + 1.5), 0}));
}

TEST(GridVertices, Twirl) { EXPECT_TRUE(is_at(mesh_of("twirl"), 4, 2, {227.254, 47.583, 0})); }

TEST(GridVertices, Flips) {
  // cos(27 degrees) is 0.891007 and sin(54 degrees) is 0.809017.
  EXPECT_TRUE(is_at(mesh_of("flip_x"), 0, 1, {52.317, 320, 97.082}));
  EXPECT_TRUE(is_at(mesh_of("flip_x"), 1, 0, {427.683, 0, -97.082}));
  EXPECT_TRUE(is_at(mesh_of("flip_y"), 1, 0, {480, 34.878, 64.721}));
  EXPECT_TRUE(is_at(mesh_of("flip_y"), 0, 1, {0, 285.122, -64.721}));
  EXPECT_EQ(mesh_of("flip_x", "", 1).point(0, 0).position, (Vec3{480, 0, 0}));
}

TEST(GridVertices, PageTurn) {
  const double apex = -100 - 500 * 0.05 * 0.05;
  const double theta = std::numbers::pi / 2 * (1 - std::sqrt(0.3));
  const double reach = std::hypot(320, 96 - apex);
  const double beta = std::asin(320 / reach) / std::sin(theta);
  const double radius = reach * std::sin(theta);
  const double rise = radius * (1 - std::cos(beta));
  const Vec3 curled{radius * std::sin(beta), reach + apex - rise * std::sin(theta),
                    rise * std::cos(theta) / 7};
  EXPECT_TRUE(is_at(mesh_of("page_turn"), 10, 3, curled));
  EXPECT_TRUE(is_at(mesh_of("page_turn"), 0, 3, {0, 96, 0}));
  EXPECT_TRUE(
      is_at(mesh_of("page_turn", R"("direction": "right")"), 5, 3, {480 - curled.x, curled.y, curled.z}));
  EXPECT_TRUE(is_at(mesh_of("page_turn", R"("direction": "down")"), 3, 10, {curled.y, curled.x, curled.z}));
  EXPECT_TRUE(
      is_at(mesh_of("page_turn", R"("direction": "up")"), 3, 0, {curled.y, 320 - curled.x, curled.z}));
  EXPECT_TRUE(mesh_of("page_turn", "", 0).is_at_rest());
  EXPECT_TRUE(mesh_of("page_turn", "", 1).is_hidden(0, 0));
}

TEST(GridVertices, ShakesAreUniformAndKeyedByStepAndSeed) {
  for (const std::string_view type : {"shaky", "shaky_tiles", "shattered_tiles"}) {
    SCOPED_TRACE(type);
    const std::vector<Vec3> offsets = offsets_in(mesh_of(type));
    expect_uniform(offsets, &Vec3::x, 5);
    expect_uniform(offsets, &Vec3::y, 5);
    expect_uniform(offsets, &Vec3::z, 0);
    expect_uniform(offsets_in(mesh_of(type, R"("depth": true)")), &Vec3::z, 5);
    EXPECT_EQ(offsets_in(mesh_of(type, "", 0.299)), offsets);  // the same step
    EXPECT_EQ(offsets_in(mesh_of(type, "", 0.301)) == offsets, type == "shattered_tiles");
    EXPECT_NE(offsets_in(mesh_of(type, R"("seed": 1)")), offsets);
    EXPECT_NE(offsets_in(mesh_at(0.3, fmt::format(R"({{"type": "{}"}})", type), R"("seed": 1)")), offsets);
  }
  EXPECT_EQ(offsets_in(mesh_of("shaky", R"("rate": 10)", 0.3)),
            offsets_in(mesh_of("shaky", R"("rate": 10)", 0.39)));
  EXPECT_NE(offsets_in(mesh_of("shaky", R"("rate": 10)", 0.3)),
            offsets_in(mesh_of("shaky", R"("rate": 10)", 0.29)));
}

TEST(GridVertices, ShuffledTilesTravelStraightToEveryPlaceOnce) {
  const Mesh part_way = mesh_of("shuffle_tiles");
  const Mesh done = mesh_of("shuffle_tiles", "", 1);
  std::set<long> places;
  int stayed = 0;
  for (int number = 0; number < 192; ++number) {
    const Vec2 home = Cells{number / 12, number % 12}.as_vector() * Vec2{30, 320.0 / 12};
    const Vec2 end = tile_of(done, number / 12, number % 12).min;
    EXPECT_LT(length(tile_of(part_way, number / 12, number % 12).min - mix(home, end, 0.3)), 1e-9);
    EXPECT_TRUE(is_whole(end * Vec2{1.0 / 30, 12.0 / 320}));
    places.insert(std::lround(end.x / 30 * 12 + end.y * 12 / 320));
    stayed += length(end - home) < 1 ? 1 : 0;
  }
  EXPECT_EQ(places.size(), 192);
  EXPECT_EQ(*places.rbegin() - *places.begin(), 191);
  EXPECT_LT(stayed, 8);
}

TEST(GridVertices, TilesTurnOffInProportionAndStayOff) {
  const std::set<int> early = hidden_in(mesh_of("turn_off_tiles"));
  EXPECT_EQ(early.size(), 57);
  EXPECT_THAT(hidden_in(mesh_of("turn_off_tiles", "", 0.5)),
              testing::AllOf(testing::SizeIs(96), testing::IsSupersetOf(early)));
  EXPECT_EQ(hidden_in(mesh_of("turn_off_tiles", "", 1)).size(), 192);
}

TEST(GridVertices, WavesTilesRiseWhole) {
  const double z = 120 * std::sin(2 * std::numbers::pi * 4 * 0.3 + 0.01 * (150 + 80));
  EXPECT_TRUE(is_at(mesh_of("waves_tiles"), 10, 6, {150, 80, z}));
  EXPECT_TRUE(is_at(mesh_of("waves_tiles"), 11, 7, {180, 106.667, z}));
}

TEST(GridVertices, JumpTilesAlternate) {
  EXPECT_TRUE(is_at(mesh_of("jump_tiles"), 10, 6, {150, 80, -17.634}));  // 30 sin(216 degrees)
  EXPECT_TRUE(is_at(mesh_of("jump_tiles"), 12, 6, {180, 80, 17.634}));
}

TEST(GridVertices, Splits) {
  EXPECT_TRUE(is_at(mesh_of("split_rows"), 0, 0, {-144, 0, 0}));
  EXPECT_TRUE(is_at(mesh_of("split_rows"), 0, 2, {144, 35.556, 0}));
  EXPECT_TRUE(is_at(mesh_of("split_cols"), 0, 0, {0, -96, 0}));
  EXPECT_TRUE(is_at(mesh_of("split_cols", R"("distance": 100)"), 2, 0, {53.333, 30, 0}));
}

TEST(GridVertices, FadesShrinkTilesAboutTheirCentres) {
  struct Case {
    std::string_view direction;
    Cells tile;
    Vec2 scale;
  };
  const double forward = std::pow(7 / (0.3 * 28), 6);
  const double backward = std::pow(0.7 * 28 / 22, 6);
  for (const Case& each :
       {Case{"top_right", {4, 3}, {forward, forward}}, Case{"top_right", {6, 3}, {1, 1}},
        Case{"bottom_left", {12, 10}, {backward, backward}},
        Case{"up", {4, 3}, {1, std::pow(3 / (0.3 * 12), 6)}},
        Case{"down", {4, 10}, {1, std::pow(0.7 * 12 / 10, 6)}}, Case{"top_left", {11, 3}, {forward, forward}},
        Case{"bottom_right", {3, 10}, {backward, backward}},
        Case{"right", {4, 3}, {std::pow(4 / (0.3 * 16), 6), 1}},
        Case{"left", {13, 3}, {std::pow(0.7 * 16 / 13, 6), 1}}}) {
    SCOPED_TRACE(each.direction);
    const std::string keys = fmt::format(R"("direction": "{}")", each.direction);
    const Rect tile = tile_of(mesh_of("fade_tiles", keys), each.tile.columns, each.tile.rows);
    const Vec2 cell{30, 320.0 / 12};
    EXPECT_LT(length(tile.size() - cell * each.scale), 1e-9);
    EXPECT_LT(length(tile.center() - (each.tile.as_vector() + Vec2{0.5, 0.5}) * cell), 1e-9);
    EXPECT_TRUE(mesh_of("fade_tiles", keys, 0).is_at_rest());
    EXPECT_EQ(hidden_in(mesh_of("fade_tiles", keys, 1)).size(), 192);
  }
}

TEST(GridVertices, ShockwavePushesOutAheadOfItsRingAndInBehindIt) {
  // The ring is at 90 points, half spent; its profile peaks a sixth of its width to either side.
  const Mesh mesh = mesh_of("shockwave", R"("radius": 210, "wavelength": 60, "amplitude": 8)", 0.5);
  EXPECT_TRUE(is_at(mesh, 68, 32, {344, 160, 0}));
  EXPECT_TRUE(is_at(mesh, 66, 32, {330, 160, 0}));
  EXPECT_TRUE(is_at(mesh, 48, 48, {240, 236, 0}));
  EXPECT_FALSE(mesh.has_moved(73, 32) || mesh.has_moved(59, 32));
  EXPECT_TRUE(mesh_of("shockwave", "", 0).is_at_rest());
  EXPECT_TRUE(mesh_of("shockwave", "", 1).is_at_rest());
}

TEST(GridVertices, HeatHazeIsBoundedSmoothAndKeepsItsEdges) {
  const std::vector<Vec3> offsets = offsets_in(mesh_of("heat_haze"));
  double most = 0;
  for (std::size_t i = 0; i + 1 < offsets.size(); ++i) {
    most = std::max({most, std::abs(offsets[i].x), std::abs(offsets[i].y)});
    // Over 5 points, the two layers of noise can change y by 4 * (2/3 + 1.7/3) * 3 * 5/40 at most.
    if (i % 97 != 96) {
      ASSERT_LE(std::abs(offsets[i + 1].y - offsets[i].y), 1.85);
    }
    ASSERT_TRUE(i % 97 % 96 != 0 || offsets[i].x == 0);
    ASSERT_TRUE(i / 97 % 64 != 0 || offsets[i].y == 0);
  }
  EXPECT_THAT(most, testing::AllOf(testing::Gt(3), testing::Le(4)));
  EXPECT_NE(offsets_in(mesh_of("heat_haze", "", 0.4)), offsets);
  EXPECT_EQ(offsets_in(mesh_of("heat_haze", R"("velocity": [0, 0])")),
            offsets_in(mesh_of("heat_haze", "", 0)));
  const Mesh local = mesh_of("heat_haze", R"("radius": 50)");
  EXPECT_TRUE(local.has_moved(57, 32) && !local.has_moved(58, 32));
}

TEST(GridVertices, DisplacementMapReadsRedAndGreen) {
  Image map({2, 2}, {128, 128, 0, 255});
  map.at(0, 0) = {255, 1, 0, 255};  // the top left
  map.at(1, 1) = {255, 255, 0, 0};
  const Scratch scratch;
  const std::string keys = fmt::format(R"("grid": [4, 4], "file": "{}")", scratch.write("map.png", map));
  const Mesh mesh = mesh_of("displacement_map", keys);
  EXPECT_TRUE(is_at(mesh, 1, 3, {140, 220, 0}));
  EXPECT_TRUE(is_at(mesh, 2, 3, {250, 230, 0}));
  EXPECT_TRUE(is_at(mesh, 0, 4, {20, 300, 0}));
  EXPECT_FALSE(mesh.has_moved(1, 1) || mesh.has_moved(3, 1));
  const Mesh repeated = mesh_of("displacement_map", keys + R"(, "size": [240, 160], "offset": [-60, 40])");
  EXPECT_TRUE(is_at(repeated, 0, 0, {20, -20, 0}));
  EXPECT_TRUE(is_at(repeated, 2, 2, {260, 140, 0}));
}

TEST(GridVertices, WavelengthReplacesTheSpatialConstant) {
  EXPECT_TRUE(is_at(mesh_of("waves_3d", R"("wavelength": 1024)", 0), 5, 3, {160, 96, 40}));
}

TEST(GridVertices, TheCentreFollowsKeyframesAndPercentages) {
  const Mesh mesh = mesh_of(
      "lens", R"("center": {"keys": [{"t": 0, "value": [0, 0]}, {"t": 1, "value": ["40%", 192]}]})", 0.5);
  EXPECT_TRUE(is_at(mesh, 3, 3, {96, 96, 168}));
}

TEST(GridVertices, EnvelopesScaleTheAmplitude) {
  const auto has_height = [](std::string_view keys, double share) {
    return is_at(mesh_of("waves_3d", keys), 5, 3, {160, 96, -21.974 * share});
  };
  EXPECT_TRUE(has_height(R"("envelope": "in")", 0.3));
  EXPECT_TRUE(has_height(R"("envelope": "out")", 0.7));
  EXPECT_TRUE(has_height(R"("envelope": "in_out")", 0.6));
  EXPECT_TRUE(has_height(R"("envelope": "out", "envelope_power": 2)", 0.49));
}

TEST(GridVertices, EffectsStackOnOneMeshInOrder) {
  EXPECT_TRUE(
      is_at(mesh_at(0.3, R"({"type": "lens"}, {"type": "waves_3d"})"), 5, 3, {160, 96, 113.785 - 21.974}));
  // The wave sees the point where the liquid has left it.
  const double z = 40 * std::sin(3 * std::numbers::pi + 0.01 * (165.622 + 111.972));
  EXPECT_TRUE(is_at(mesh_at(0.3, R"({"type": "liquid", "grid": [15, 10]}, {"type": "waves_3d"})"), 5, 3,
                    {165.622, 111.972, z}));
  // A tile keeps the bends inside it.
  EXPECT_TRUE(is_at(mesh_at(0.3, R"({"type": "lens"}, {"type": "split_rows", "grid": [1, 2]})"), 5, 3,
                    {16, 96, 113.785}));
}

}  // namespace
}  // namespace fxreel::test
