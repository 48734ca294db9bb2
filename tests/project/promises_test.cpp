// The three promises of the README, and that backends and resolutions agree.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "support/process.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Its backdrop stands still, then changes, then stands still again, so the backdrop cache both hits and
/// misses.
std::string busy_scene() {
  return scene(
      R"(
    {"type": "gradient", "colors": ["#01060c", "#0b2f4a"]},
    {"type": "circle", "color": "#e8c547c0", "position": {"keys": [{"t": 0.1, "value": [100, 100]}, {"t": 0.2, "value": [300, 200]}]}},
    {"type": "group", "opacity": 0.6, "start": 0.05, "end": 0.3, "children": [{"type": "rect", "size": [90, 90], "rotation": 20, "position": [200, 150], "blend": "screen"}]},
    {"type": "points", "name": "motes", "count": 300, "size": [1, 9], "depth": [-100, 100], "drift": [30, 0], "blend": "add"})",
      R"("duration": 0.5, "seed": 7, "time_scale": {"keys": [{"t": 0, "value": 1}, {"t": 3, "value": 0.3, "ease": "expo_in_out"}]})");
}

TEST(PureFrames, AFrameHasTheSameBytesHoweverItIsReached) {
  const Scratch scratch;
  scratch.write("s.json", busy_scene());
  run_ok(scratch, R"(
    fxreel render s.json -o full/ --threads 1
    fxreel render s.json -o threads/ --threads 5
    for i in 2 0 1; do fxreel render s.json -o shards/ --shard $i/3; done
    for i in 0 1 2 3; do fxreel render s.json -o strides/ --frames $i-29:4; done
    fxreel render s.json -o alone.png --frames 17)");
  ASSERT_EQ(scratch.files("full").size(), 30U);
  std::set<std::string> distinct;
  for (const std::string& name : scratch.files("full")) {
    const std::string bytes = *distinct.insert(scratch.read("full/" + name)).first;
    for (const std::string folder : {"threads/", "shards/", "strides/"})
      EXPECT_TRUE(scratch.read(folder + name) == bytes) << folder << name;
  }
  EXPECT_EQ(distinct.size(), 30U);
  EXPECT_TRUE(scratch.read("alone.png") == scratch.read("full/00017.png"));
}

TEST(PureFrames, WorkerProcessesDrawTheSameBytes) {
  const Scratch scratch;
  // The CPU draws the points, and hands their target to GLES for the blend.
  scratch.write("s.json", scene(R"({"type": "points", "count": 2000, "size": 9, "max_speed": 90},
                                   {"type": "circle", "color": "orange", "blend": "overlay"})",
                                R"("duration": 1)"));
  for (const std::string options : {"", "--set hdr=true", "--plain"}) {
    EXPECT_EQ(run_ok(scratch, fmt::format(R"(
      fxreel render s.json -o alone/ --quiet --threads 1 --size 1200x800 --frames 4,21 {0}
      strace -f --seccomp-bpf -e trace=execve -o starts fxreel render s.json -o apart/ --quiet --threads 2 --size 1200x800 --frames 0-21 {0}
      for frame in 00004 00021; do cmp alone/$frame.png apart/$frame.png; done
      grep -c /proc/self/exe starts; rm -r alone apart)",
                                          options)),
              "2\n")
        << options;
  }
}

TEST(PureFrames, ARendererRemembersNothingOfOtherScenes) {
  const LoadedScene loaded = load(busy_scene());
  Renderer renderer(Backend::egl, 1);
  const Image fresh = render_frames(loaded, {20}, Quality::standard, renderer).front();
  for (const std::string change :
       {"hdr=true", "background=red", "gradient#1.angle=5", "circle#1.radius=49"}) {
    render_frames(load(busy_scene(), {.set = {change}}), {18, 19, 20}, Quality::standard, renderer);
    EXPECT_EQ(render_frames(loaded, {20}, Quality::standard, renderer).front(), fresh) << change;
  }
}

TEST(SameSimulation, TheHashIgnoresTheOutput) {
  const Scratch scratch;
  scratch.write("s.json", busy_scene());
  const auto hash_with = [&](std::string_view options) {
    return run(scratch, fmt::format("fxreel inspect s.json --time 1.7 {}", options)).json().text_at("hash");
  };
  const std::string expected = hash_with("");
  for (const std::string_view options :
       {"--fps 24", "--fps 29.97", "--quality draft", "--quality final", "--backend osmesa", "--threads 3",
        "--size 960x640", "--size 3x2", "--device iphone-4", "--set duration=9"}) {
    EXPECT_EQ(hash_with(options), expected) << options;
  }
  EXPECT_EQ(hash_with("--device ipad"), hash_with("--device ipad-retina"));
  EXPECT_NE(hash_with("--seed 8"), expected);
}

// Users' goldens hold hashes like this one, from other compilers, CPUs and releases. It must never change.
TEST(SameSimulation, TheHashOutlivesReleases) {
  EXPECT_EQ(to_string(Sample(load(busy_scene()), 1.7).hash()), "70bab823567811c1");
}

class NothingHalfWritten : public testing::Test {
 protected:
  NothingHalfWritten() {
    scratch.write("s.json", busy_scene());
    scratch.write("out/a.mp4", "earlier");
    scratch.write("out/00000.png", "earlier");
  }

  void expect_earlier_output_untouched() const {
    EXPECT_THAT(scratch.files("out"), ElementsAre("00000.png", "a.mp4"));
    EXPECT_EQ(scratch.read("out/a.mp4") + scratch.read("out/00000.png"), "earlierearlier");
  }

  Scratch scratch;
};

TEST_F(NothingHalfWritten, AfterABadScene) {
  scratch.write("bad.json", R"({"variants": {"ipad": {"fit": "crop"}}})");
  EXPECT_EQ(run(scratch, "fxreel render bad.json -o out/a.mp4 --device ipad").code, 3);
  EXPECT_EQ(run(scratch, "fxreel render bad.json -o 'out/{device}.png' --device iphone --device ipad").code,
            3);
  expect_earlier_output_untouched();
}

TEST_F(NothingHalfWritten, WhenTheDiskTakesNoMore) {
  for (const std::string_view output : {"out/", "out/a.mp4"}) {
    const Finished finished =
        run(scratch,
            fmt::format("ulimit -f 2; MESA_SHADER_CACHE_DISABLE=true fxreel render s.json -o {}", output));
    EXPECT_EQ(finished.code, 5) << output;
    EXPECT_THAT(finished.err, HasSubstr("cannot write out/"));
    EXPECT_THAT(finished.err, HasSubstr("File too large"));
  }
  expect_earlier_output_untouched();
}

TEST_F(NothingHalfWritten, WhenTheOutputCannotBeAFile) {
  EXPECT_EQ(run(scratch, "fxreel render s.json -o out/a.mp4/frames/").code, 5);
  EXPECT_EQ(run(scratch, "mkdir d.png; fxreel render s.json -o d.png").code, 5);
  EXPECT_EQ(run(scratch, "fxreel inspect s.json >/dev/full").code, 5);
  expect_earlier_output_untouched();
}

TEST_F(NothingHalfWritten, AfterASignal) {
  for (const auto& [signal, code] : {std::pair("INT", 130), std::pair("TERM", 143)}) {
    const Finished finished = run(scratch, fmt::format(R"(
      fxreel render s.json -o out/a.mp4 --set duration=9999 &
      until compgen -G 'out/.fxreel-*' >/dev/null || ! kill -0 $!; do sleep 0.02; done
      sleep 0.2; kill -{} $!; wait $!)",
                                                       signal));
    EXPECT_EQ(finished.code, code) << finished.err;
    expect_earlier_output_untouched();
  }
}

TEST_F(NothingHalfWritten, AnInputIsNeverOverwritten) {
  scratch.write("art.png", Image({2, 2}, red));
  scratch.write("art.json", scene(R"({"type": "image", "file": "art.png"})"));
  EXPECT_EQ(run(scratch, "fxreel render art.json -o out/../art.png").code, 2);
  EXPECT_EQ(scratch.read_image("art.png"), Image({2, 2}, red));
}

class EveryExample : public testing::TestWithParam<std::string> {
 protected:
  static Image at_size(PixelSize size, Backend backend = Backend::egl) {
    return render_frames(load_file(project_path("scenes/" + GetParam()), {size}), {100}, Quality::standard,
                         shared_renderer(backend))
        .front();
  }
};

TEST_P(EveryExample, LooksTheSameOnBothBackends) {
  if (!has_osmesa()) GTEST_SKIP() << "this host has no OSMesa";
  if (!shared_renderer().driver().is_software()) GTEST_SKIP() << "a GPU rounds in its own way";
  EXPECT_EQ(difference(at_size({480, 320}), at_size({480, 320}, Backend::osmesa)), 0);
}

TEST_P(EveryExample, AtTwiceTheSizeScalesDownToTheSamePicture) {
  const Image small = at_size({480, 320});
  const Image large = halved(at_size({960, 640}));
  double total = 0;
  int far_off = 0;
  for (std::size_t i = 0; i < small.pixels().size(); ++i) {
    const int apart = difference(small.pixels()[i], large.pixels()[i]);
    total += apart;
    far_off += apart > 24 ? 1 : 0;
  }
  // Bright sparks that are thinner than a pixel add up and clip differently at each size.
  const bool clips =
      std::set<std::string>{"arsenal.json", "fireworks.json", "fountain.json"}.contains(GetParam());
  EXPECT_LT(total / (480 * 320), clips ? 2 : 1.5);
  EXPECT_LT(far_off, 480 * 320 / (clips ? 50 : 1000));
}

std::vector<std::string> example_scenes() {
  std::set<std::string> names;
  for (const auto& file : std::filesystem::directory_iterator(project_path("scenes"))) {
    if (file.path().extension() == ".json") names.insert(file.path().filename());
  }
  return {names.begin(), names.end()};
}

INSTANTIATE_TEST_SUITE_P(Scenes, EveryExample, testing::ValuesIn(example_scenes()),
                         [](const auto& test) { return std::filesystem::path(test.param).stem().string(); });

}  // namespace
}  // namespace fxreel::test
