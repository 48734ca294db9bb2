#include "effects/effect_types.hpp"
#include "golden/golden_folder.hpp"
#include "layers/layer_types.hpp"
#include "scene/document.hpp"
#include "support/golden_fixture.hpp"

namespace fxreel::test {
namespace {

// The CTest entry "goldens" checks these goldens; the tests here see that they leave nothing out.

TEST(ProjectGoldens, CoverEveryPreset) {
  const GoldenFolder goldens(project_path("tests/goldens"), {});
  for (const std::string& preset : built_in_preset_names())
    EXPECT_FALSE(goldens.read_manifest("presets/" + preset).devices.empty()) << preset;
}

TEST(ProjectGoldens, CoverEveryEffect) {
  const GoldenFolder goldens(project_path("tests/goldens"), {});
  for (const EffectType& type : effect_types()) {
    const std::string example =
        fmt::format("scenes/{}/{}", type.make()->is_grid() ? "grids" : "finish", type.name);
    EXPECT_FALSE(goldens.read_manifest(example).devices.empty()) << example;
  }
}

void add_types_present(const FrameRecord& record, std::set<std::string>& types) {
  for (const LayerRecord& layer : record.layers) {
    const Hash when_absent = Hasher().add(layer.type).finish();
    if (layer.hash != when_absent) types.insert(layer.type);
  }
}

TEST(ProjectGoldens, CoverEveryLayerType) {
  const GoldenFolder goldens(project_path("tests/goldens"), {});
  std::set<std::string> covered;
  for (const std::string& name : goldens.recorded_scenes()) {
    const Manifest manifest = goldens.read_manifest(name);
    for (const auto& device : manifest.devices) {
      for (const FrameRecord& record : device.second) add_types_present(record, covered);
    }
  }
  for (const LayerType& type : layer_types()) EXPECT_THAT(covered, testing::Contains(type.name));
}

using CMakePackage = GoldenFixture;

TEST_F(CMakePackage, AddsAFolderOfScenesToAUsersCTest) {
  write("a");
  write("b");
  scratch.write("CMakeLists.txt", R"(
    cmake_minimum_required(VERSION 3.16)
    project(game NONE)
    enable_testing()
    find_package(fxreel 0.1 REQUIRED)
    fxreel_add_golden_test(NAME effects SCENES fx GOLDEN "my goldens" SHARDS 2 FAIL_ON_ORPHANS OPTIONS --size 48x32)
  )");
  run_ok(scratch, fmt::format(R"(cmake --install "{}" --prefix installed && mv installed moved &&
                                 cmake -S . -B build -G Ninja -DCMAKE_PREFIX_PATH="$PWD/moved")",
                              build_folder().string()));
  const std::string ctest = "ctest --test-dir build --output-on-failure";
  EXPECT_TRUE(ends(run(scratch, ctest), 8, "missing golden"));
  run_ok(scratch, "cmake --build build --target effects-update");
  EXPECT_TRUE(ends(run(scratch, ctest), 0, "100% tests passed"));
  write("b", R"({"type": "points"})");
  EXPECT_TRUE(ends(run(scratch, ctest), 8, "1 tests failed out of 2"));
  EXPECT_THAT(scratch.read("build/effects.1-report/junit.xml"), testing::HasSubstr("layer box: removed"));
  std::filesystem::remove(scratch.path("fx/b.json"));
  EXPECT_TRUE(ends(run(scratch, ctest), 8, "an orphan: its scene is gone"));
  run_ok(scratch, "cmake --build build --target effects-update && " + ctest);
}

}  // namespace
}  // namespace fxreel::test
