#include "support/golden_fixture.hpp"

namespace fxreel::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class GameFolder : public GoldenFixture {
 protected:
  void SetUp() override {
    write("own");
    scratch.write("fx/project.godot", "config_version=5\n");
    scratch.write("fx/data/sword.json", R"({"type": "beam", "duration": 3, "damage": 12})");
    scratch.write("fx/data/level.json", R"({"layers": [{"name": "ground", "grid": []}]})");
    scratch.write("fx/data/names.json", R"(["Ann", "Bo"])");
    scratch.write("fx/water.gdshader", "shader_type canvas_item; void fragment() { COLOR = missing; }");
    scratch.write("fx/.godot/cache.json", scene(R"({"type": "nothing"})"));
    scratch.write("fx/node_modules/a/b.json", scene(R"({"type": "nothing"})"));
  }
};

TEST_F(GameFolder, ItsDataAndShadersArePassedOverQuietly) {
  const Finished finished = run(scratch, "fxreel validate fx");
  EXPECT_EQ(finished.out + finished.err, "fx/own.json: ok\n");
  EXPECT_THAT(record(), Not(HasSubstr("skipped")));
  EXPECT_TRUE(ends(check(), 0, "fx/own"));
  const Finished previewed = run(scratch, "fxreel preview fx -o gallery");
  EXPECT_EQ(previewed.code, 0);
  EXPECT_THAT(previewed.out + previewed.err, Not(HasSubstr("skipped")));
}

TEST_F(GameFolder, ADamagedSceneStillFails) {
  scratch.write("fx/data/dialogue.json", "{speaker: Ann");
  EXPECT_TRUE(ends(run(scratch, "fxreel validate fx"), 0, "dialogue.json: it cannot be read as JSON"));
  scratch.write("fx/cut.json", R"({"layers": [)");
  EXPECT_TRUE(ends(run(scratch, "fxreel validate fx"), 3, "cut.json:1"));
}

TEST_F(GameFolder, AShaderThatIsNamedIsRead) {
  EXPECT_TRUE(ends(run(scratch, "fxreel validate fx/water.gdshader"), 3, "missing"));
}

}  // namespace
}  // namespace fxreel::test
