// What the CPU draws beside a software driver, against what GLES draws.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "raster/cpu_draw.hpp"
#include "scene/document.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {
namespace {

// docs/performance.md states this bound.
constexpr int usual_levels = 3;
constexpr double most_share_beyond = 0.005;  // such as a pixel whose centre lies on a hard edge

Image drawn(const LoadedScene& loaded, FrameNumber frame, bool plainly) {
  // Never destroyed, like the shared renderer.
  static auto& quick = *new Renderer(Driver(std::vector{software_platform()}), 1);
  return render_frames(loaded, {frame}, Quality::standard, plainly ? plain_renderer() : quick).front();
}

/// As it shows over black, since the colour of a nearly clear pixel means little.
int seen_difference(Pixel a, Pixel b) {
  const auto channel = [&](std::uint8_t Pixel::*part) {
    return std::abs(a.*part * a.a - b.*part * b.a) / 255;
  };
  return std::max({channel(&Pixel::r), channel(&Pixel::g), channel(&Pixel::b), std::abs(a.a - b.a)});
}

void expect_like_gles(const LoadedScene& loaded, const std::string& name) {
  const SceneSettings& settings = loaded.scene->settings;
  const FrameNumber frame = settings.fps.frames_before({std::min(settings.duration * 0.3, 1.5)});
  const Image quick = drawn(loaded, frame, false);
  const Image plain = drawn(loaded, frame, true);
  double beyond = 0;
  for (std::size_t i = 0; i < plain.pixels().size(); ++i)
    beyond += seen_difference(quick.pixels()[i], plain.pixels()[i]) > usual_levels ? 1 : 0;
  EXPECT_LE(beyond / static_cast<double>(plain.pixels().size()), most_share_beyond)
      << name << " at frame " << frame;
}

void expect_files_like_gles(const std::vector<std::string>& names, const std::vector<std::string>& set) {
  ASSERT_GT(names.size(), 10U);
  for (const std::string& name : names) {
    const LoadedScene loaded = load_file(name, {.screen = PixelSize{301, 203}, .set = set});
    if (!FrameSampler(loaded, Quality::standard).runs_shaders()) expect_like_gles(loaded, name);
  }
}

std::vector<std::string> examples() {
  std::vector<std::string> names;
  for (const char* folder :
       {"scenes", "scenes/layers", "scenes/grids", "scenes/finish", "scenes/transitions"}) {
    for (const auto& entry : std::filesystem::directory_iterator(project_path(folder))) {
      if (entry.path().extension() == ".json") names.push_back(entry.path().string());
    }
  }
  return names;
}

class CpuDrawing : public testing::Test {
 protected:
  void SetUp() override {
    if (!cpu_can_draw()) GTEST_SKIP() << "this CPU has no AVX2";
  }
};

TEST_F(CpuDrawing, EveryExampleLooksAsInGles) { expect_files_like_gles(examples(), {}); }
TEST_F(CpuDrawing, EveryExampleLooksAsInGlesInHalfFloats) {
  expect_files_like_gles(examples(), {"hdr=true"});
}
TEST_F(CpuDrawing, EveryPresetLooksAsInGles) { expect_files_like_gles(built_in_preset_names(), {}); }
TEST_F(CpuDrawing, EveryPresetLooksAsInGlesOverNothing) {
  expect_files_like_gles(built_in_preset_names(), {"background=transparent"});
}

TEST_F(CpuDrawing, ATextureLooksAsInGlesAtAnySizeAndTurn) {
  const Scratch scratch;
  for (const int side : {37, 450}) {  // with squares, and without
    Image noise({side, side - 6});
    for (std::int64_t i = 0; Pixel & pixel : noise.pixels()) {
      const auto level = [&] { return static_cast<std::uint8_t>(RandomKey(7).child(++i).uniform(0) * 256); };
      pixel = {level(), level(), level(), level()};
    }
    const std::string file = scratch.write("noise.png", noise);
    for (const std::string_view keys :
         {R"("rotation": 0)", R"("scale": 2.7)", R"("scale": [-1, 1])", R"("scale": 0.31, "rotation": 20)",
          R"("scale": 3.1, "filter": "nearest")", R"("tile": 29, "scroll": [0.3, 0.1])",
          R"("rotation": [0, 4, 0], "scale": 1.5)", R"("blend": "multiply", "opacity": 0.6)"}) {
      const std::string layer =
          fmt::format(R"({{"type": "image", "file": "{}", "position": [60.3, 41.6], {}}})", file, keys);
      expect_like_gles(load(scene(layer, R"("canvas": [123, 85], "background": "#468")")), layer);
    }
  }
}

}  // namespace
}  // namespace fxreel::test
