// The three promises, over random valid scenes. FXREEL_SEEDS=1000-1999 tries others than the usual few.
// A crash leaves its scene behind, as random.json in a temporary folder.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <cstdlib>
#include <numeric>
#include <set>

#include "effects/effect_types.hpp"
#include "effects/transition_types.hpp"
#include "layers/layer_types.hpp"
#include "render/frame_list.hpp"
#include "support/poisoned_canvas.hpp"
#include "support/process.hpp"
#include "support/random_scenes.hpp"
#include "support/scenes.hpp"
#include "world/transition.hpp"

namespace fxreel::test {
namespace {

using SceneCheck = std::function<void(const std::string& file)>;

void for_random_scenes(std::string_view usual_seeds, Numbers numbers, const SceneCheck& check) {
  const char* chosen = std::getenv("FXREEL_SEEDS");  // NOLINT(concurrency-mt-unsafe): nothing sets it
  const Scratch scratch;
  for (const std::int64_t seed : parse_frame_list(chosen != nullptr ? chosen : usual_seeds)) {
    const std::string file = write_random_scene(scratch, seed, numbers);
    SCOPED_TRACE(fmt::format("seed {}: {}", seed, contents_of(file)));
    try {
      check(file);
    } catch (const Failure& failure) {
      // Wild numbers may pass a stated limit, as a field does that lies a million points behind the frame.
      EXPECT_TRUE(numbers == Numbers::wild &&
                  std::string_view(failure.what()).find("the limit is") != std::string_view::npos)
          << failure.what();
    }
  }
}

std::string seeds_for_every_type() {
  return fmt::format(
      "0-{}", std::max({layer_types().size(), effect_types().size(), 3 * transition_types().size()}) - 1);
}

bool are_numbers(std::initializer_list<double> values) {
  return std::ranges::all_of(values, [](double value) { return std::isfinite(value); });
}

bool holds_only_numbers(const Value& value) {
  if (const Value::List* items = value.list())
    return std::ranges::all_of(*items, [](const Value& item) { return holds_only_numbers(item); });
  if (const Value::Object* members = value.object())
    return std::ranges::all_of(*members,
                               [](const Member& member) { return holds_only_numbers(member.value); });
  return value.number() == nullptr || std::isfinite(*value.number());
}

void expect_finite_state(const std::string& /*prefix*/, const Reel& reel) {
  const World& world = reel.world();
  for (const LayerId id : world.scene().layer_ids()) {
    const Moment moment = world.moment(id, reel.scene_time());
    if (!moment.present) continue;
    const Vec3 corner = moment.pose.point({1, 1, 1});
    bool finite =
        are_numbers({corner.x, corner.y, corner.z}) && holds_only_numbers(world.layer(id).inspect(moment));
    world.layer(id).visit_particles(moment, [&finite](const Particle& p) {
      finite =
          finite && are_numbers({p.position.x, p.position.y, p.position.z, p.velocity.x, p.velocity.y,
                                 p.velocity.z, p.age, p.size, p.color.r, p.color.g, p.color.b, p.color.a});
    });
    EXPECT_TRUE(finite) << world.scene().layer(id).name << " at " << reel.time().seconds;
  }
}

void expect_finite_geometry(const Geometry& geometry, std::string_view layer) {
  bool finite = true;
  if (const auto* triangles = std::get_if<0>(&geometry)) {
    for (const Vertex& v : (*triangles)->vertices)
      ASSERT_TRUE(are_numbers({v.x, v.y, v.w, v.u, v.v, v.s, v.t, v.color.a}))
          << layer << ": "
          << testing::PrintToString(std::array{v.x, v.y, v.w, v.u, v.v, v.s, v.t, v.color.a});
  }
  for_each_sprite_run(geometry, [&finite](std::span<const Sprite> sprites) {
    for (const Sprite& s : sprites)
      finite =
          finite && are_numbers({s.x, s.y, s.half_width, s.half_height, s.direction_x, s.color.a, s.frame});
  });
  EXPECT_TRUE(finite) << "what is drawn for " << layer;
}

void expect_finite_nodes(const Group& nodes) {
  for (const Node& node : nodes) {
    const Rect& box = node.bounds;
    EXPECT_FALSE(std::isunordered(box.min.x, box.min.y) || std::isunordered(box.max.x, box.max.y))
        << node.layer;
    if (const auto* primitives = std::get_if<Primitives>(&node.content))
      expect_finite_geometry(primitives->geometry, node.layer);
    if (const auto* group = std::get_if<Group>(&node.content)) expect_finite_nodes(*group);
    if (const auto* filtered = std::get_if<Filtered>(&node.content))
      expect_finite_nodes(filtered->nodes.value_or(Group()));
    if (const auto* masked = std::get_if<Masked>(&node.content)) {
      expect_finite_nodes(masked->nodes);
      expect_finite_nodes(masked->mask);
    }
    if (const auto* shaded = std::get_if<Shaded>(&node.content))
      expect_finite_geometry(shaded->draw.geometry, node.layer);
    if (const auto* offscreen = std::get_if<Offscreen>(&node.content)) {
      for (const Offscreen::Source& source : offscreen->sources) expect_finite_nodes(source.nodes);
      for (const Primitives& draw : offscreen->draws) expect_finite_geometry(draw.geometry, node.layer);
    }
  }
}

/// Odd sides, and mostly another shape than the canvas's. Powers of two hide what a filter reads beyond an
/// edge.
LoadedScene at_odd_size(const std::string& file) {
  const auto spread = static_cast<int>(contents_of(file).size() % 23);
  return load_file(file, {PixelSize{133 + 6 * spread, 159 - 4 * spread}, {"fps=8"}});
}

void expect_pure_frames_from(const LoadedScene& loaded, Renderer& renderer, PoisonedCanvas& poisoned) {
  const std::vector<Image> all = render_frames(loaded, first_frames(8), Quality::standard, renderer);
  ASSERT_EQ(all.size(), 8U);
  for (const FrameNumber frame : {5, 2}) {
    const Image alone = poisoned.draw(FrameSampler(loaded, Quality::standard).expose(frame));
    EXPECT_EQ(difference(alone, all[static_cast<std::size_t>(frame)]), 0) << "frame " << frame;
  }
}

void expect_pure_frames(const std::string& file) {
  // Never destroyed, like the shared renderer.
  static auto& quickest = *new PoisonedCanvas;
  static auto& plain = *new PoisonedCanvas(PoisonedCanvas::Way::plain);
  const LoadedScene loaded = at_odd_size(file);
  expect_pure_frames_from(loaded, plain_renderer(), plain);
  // A scene with shaders is left to GLES.
  if (!FrameSampler(loaded, Quality::standard).runs_shaders())
    expect_pure_frames_from(loaded, shared_renderer(), quickest);
}

void expect_the_same_in_tiles(const std::string& file) {
  static auto& in_tiles = *new PoisonedCanvas(PoisonedCanvas::Way::in_tiles);
  const LoadedScene loaded = at_odd_size(file);
  if (loaded.scene->runs_shaders) return;  // what they read must fit one texture
  const Image whole = render_frames(loaded, {5}, Quality::standard, plain_renderer()).front();
  Image tiles = in_tiles.draw(FrameSampler(loaded, Quality::standard).expose(5));
  Image expected = whole;
  for (Image* image : {&tiles, &expected}) premultiply(*image);  // a faint pixel's straight colour is coarse
  // The driver cuts a triangle at each tile's edge, and so may move a hard edge by a 256th of a pixel.
  const auto unlike =
      std::inner_product(tiles.pixels().begin(), tiles.pixels().end(), expected.pixels().begin(), 0,
                         std::plus(), [](Pixel a, Pixel b) { return difference(a, b) > 2 ? 1 : 0; });
  EXPECT_LE(unlike, 10);
}

void expect_one_simulation(const std::string& file) {
  const auto hash_after = [&file](const LoadOptions& options, std::initializer_list<Seconds> times) {
    const LoadedScene loaded = load_file(file, options);
    Reel reel(loaded.scene, loaded.stage);
    for (const Seconds time : times) reel.seek({time});
    return state_hashes(reel).all;
  };
  const Hash direct = hash_after({}, {0.71});
  // A loop is fitted to whole frames, so another rate makes another simulation.
  const std::string rate =
      contents_of(file).find(R"("loop": true)") == std::string::npos ? "fps=29.97" : "fps=60";
  EXPECT_EQ(hash_after({PixelSize{720, 480}, {rate}}, {0.1, 0.333, 0.9, 0.45, 0.705, 0.71}), direct);
}

void expect_restored_as_stepped(const std::string& file) {
  const auto store = std::make_shared<SnapshotStore>();
  const auto loaded_with = [&file](std::string_view background, std::shared_ptr<SnapshotStore> snapshots) {
    Assets assets;
    return load_scene({.name = file,
                       .overrides = {Override::from_option("background", background, "")},
                       .snapshots = std::move(snapshots)},
                      assets);
  };
  const auto hash_at = [](const LoadedScene& loaded, Seconds time) {
    Reel reel(loaded.scene, loaded.stage, loaded.snapshots);
    reel.seek({time});
    return state_hashes(reel).all;
  };
  hash_at(loaded_with("red", store), 3.5);  // leaves snapshots, and its scene goes
  for (const Seconds time : {2.3, 1.0, 0.4})
    EXPECT_EQ(hash_at(loaded_with("blue", store), time), hash_at(loaded_with("blue", nullptr), time)) << time;
}

void expect_finite_results(const std::string& file) {
  const LoadedScene loaded = load_file(file, {.set = {"fps=7"}});
  Reel reel(loaded.scene, loaded.stage);
  FrameSampler sampler(loaded, Quality::standard);
  for (const FrameNumber frame : {0, 2, 4, 6}) {
    reel.seek(loaded.scene->settings.fps.time_of(frame));
    reel.visit(expect_finite_state);
    expect_finite_nodes(sampler.expose(frame).moments.front().nodes);
  }
}

TEST(RandomScenes, HoldEveryTypeAndMostShowSomething) {
  std::set<std::string_view> seen{"video"};
  int scenes = 0;
  int lively = 0;
  for_random_scenes(seeds_for_every_type(), Numbers::usual, [&](const std::string& file) {
    const LoadedScene loaded = load_file(file);
    const Scene& played = loaded.scene->shots.empty() ? *loaded.scene : *loaded.scene->shots.front().scene;
    for (const SceneLayer& layer : played.layers) seen.insert(layer.type.name);
    for (const SceneEffect& effect : played.effects) seen.insert(effect.type.name);
    ++scenes;
    if (!FrameSampler(loaded, Quality::standard).expose(20).moments.front().nodes.empty()) ++lively;
  });
  for (const LayerType& type : layer_types()) EXPECT_TRUE(seen.contains(type.name)) << type.name;
  for (const EffectType& type : effect_types()) EXPECT_TRUE(seen.contains(type.name)) << type.name;
  EXPECT_GT(lively, scenes * 3 / 4);
}

TEST(RandomScenes, AFrameIsTheSameAloneAsInARun) {
  for_random_scenes(seeds_for_every_type(), Numbers::usual, expect_pure_frames);
  for_random_scenes("30-37", Numbers::wild, expect_pure_frames);
}

TEST(RandomScenes, AFrameIsTheSameInTiles) {
  for_random_scenes(seeds_for_every_type(), Numbers::usual, expect_the_same_in_tiles);
}

TEST(RandomScenes, TheHashIsTheSameForAnyOutputAndOrderOfTimes) {
  for_random_scenes("0-11", Numbers::usual, expect_one_simulation);
  for_random_scenes("12-23", Numbers::wild, expect_one_simulation);
}

TEST(RandomScenes, ARestoredWorldHasTheHashOfASteppedOne) {
  for_random_scenes(fmt::format("0-{}", layer_types().size()), Numbers::usual, expect_restored_as_stepped);
}

TEST(RandomScenes, WildNumbersGiveFiniteResults) {
  for_random_scenes("0-39", Numbers::wild, expect_finite_results);
}

TEST(RandomScenes, ExitZeroMeansThatEveryFrameIsThereAndWhole) {
  for_random_scenes("0-1", Numbers::wild, [](const std::string& file) {
    const Scratch scratch;
    run_ok(scratch, fmt::format("fxreel render '{}' -o out/ --fps 4", file));
    for (int frame = 0; frame < 4; ++frame)
      EXPECT_EQ(scratch.read_image(fmt::format("out/{:05}.png", frame)).size(), (PixelSize{72, 48}));
    EXPECT_THAT(scratch.files(), testing::Each(testing::Not(testing::EndsWith(".part"))));
  });
}

}  // namespace
}  // namespace fxreel::test
