#include "support/golden_fixture.hpp"
#include "support/shader_fixture.hpp"

namespace fxreel::test {
namespace {

using ShaderAsScene = ShaderFixture;

TEST_F(ShaderAsScene, ATransitionGoesFromOneSampleToTheOther) {
  const LoadedScene scene = load_file(project_path("scenes/art/diamonds.glsl"), {PixelSize{40, 20}});
  const auto sample = [this](std::string_view name) {
    return render(load_file(
        scratch.write(
            "sample.json",
            fmt::format(
                R"({{"canvas": [640, 360], "layers": [{{"type": "shader", "file": "picture", "inputs": {{"inputImage": "{}"}}}}]}})",
                name)),
        {PixelSize{40, 20}}));
  };
  const std::vector<Image> ends = render_frames(scene, {0, 239});
  EXPECT_LE(difference(ends.front(), sample("sample")), 40);
  EXPECT_LE(difference(ends.back(), sample("sample_2")), 40);
}

TEST_F(ShaderAsScene, ItsInputsAreReachedByItsName) {
  scratch.write("my.glow.fs", isf(R"("INPUTS": [{"NAME": "level", "TYPE": "float", "MAX": 1}])",
                                  "gl_FragColor = vec4(level, 0, 0, 1);"));
  run_ok(scratch, "fxreel render my.glow.fs --time 0 --set my_glow.inputs.level=1 -o a.png");
  EXPECT_EQ(scratch.read_image("a.png"), Image({640, 360}, red));
  EXPECT_TRUE(ends(run(scratch, "fxreel validate my.glow.fs --set '*.inputs.level=2'"), 2, "out of range"));
  EXPECT_TRUE(ends(run(scratch, "fxreel inspect my.glow.fs --set '*.inputs.level=0.5'"), 0,
                   R"("inputs": {"level": 0.5})"));
}

TEST_F(ShaderAsScene, ASearchPassesOverWhatOnlyServesAShader) {
  scratch.write("fx/lib.glsl", "float one() { return 1.0; }");
  scratch.write("fx/wall.gdshader", "shader_type spatial;");
  scratch.write("fx/Image.glsl", toy("texture(iChannel0, uv)"));
  scratch.write("fx/Buffer A.glsl", toy("vec4(uv, one(), 1)", R"(#include "lib.glsl")"));
  const Finished finished = run(scratch, "fxreel test fx --golden gold --update --size 32x18 --time 0");
  EXPECT_TRUE(ends(finished, 0, "1 recorded"));
  EXPECT_TRUE(ends(finished, 0, "it is a part of the Shadertoy shader beside it"));
}

TEST_F(ShaderAsScene, AGoldenBlamesAnIncludeOrAnInput) {
  scratch.write("lib.glsl", "float level() { return 1.0; }");
  write_scene(layer(toy("vec4(uv, level() * gain, 1)", "#include \"lib.glsl\"\nuniform float gain = 1.0;")));
  run_ok(scratch, "fxreel test scene.json --golden gold --update --time 0");
  const std::string check = "fxreel test scene.json --golden gold --time 0";
  scratch.write("lib.glsl", "float level() { return 0.0; }");
  EXPECT_TRUE(ends(run(scratch, check), 1, "lib.glsl"));
  scratch.write("lib.glsl", "float level() { return 1.0; }");
  scratch.write("scene.json",
                replace_all(scratch.read("scene.json"), R"("file")", R"("inputs": {"gain": 0.5}, "file")"));
  EXPECT_TRUE(ends(run(scratch, check), 1, "layer it: simulation changed"));
}

TEST_F(ShaderAsScene, AGoldenBlamesTheShaderItself) {
  scratch.write("it.glsl", toy("vec4(uv, 0, 1)"));
  run_ok(scratch, "fxreel test it.glsl --golden gold --update --time 0 --size 16x8");
  scratch.write("it.glsl", toy("vec4(uv, 1, 1)"));
  EXPECT_THAT(run(scratch, "fxreel test it.glsl --golden gold --time 0 --size 16x8").out,
              testing::ContainsRegex(R"(it\.glsl:? changed)"));
}

TEST_F(ShaderAsScene, AWatchFollowsIncludes) {
  scratch.write("lib.glsl", "const vec4 color = vec4(1, 0, 0, 1);");
  scratch.write("it.glsl", toy("color", R"(#include "lib.glsl")"));
  run_ok(scratch, R"sh(fxreel render it.glsl --size 8x8 --time 0 -o out.png --watch & job=$!
      until [[ -e out.png ]]; do sleep 0.05; done; cp out.png first.png
      echo 'const vec4 color = vec4(0, 0, 1, 1);' >lib.glsl
      while cmp -s out.png first.png; do sleep 0.05; done; kill $job; wait $job || [[ $? == 143 ]])sh");
  EXPECT_EQ(scratch.read_image("out.png").at(4, 4), blue);
}

TEST_F(ShaderAsScene, ImportKeepsItBesideItsIncludes) {
  scratch.write("fx/lib.glsl", "const vec4 color = vec4(1, 0, 0, 1);");
  scratch.write("fx/it.glsl", toy("color", R"(#include "lib.glsl")"));
  run_ok(scratch, "fxreel import fx/it.glsl -o out/it.json");
  EXPECT_EQ(render(load_file(scratch.path("out/it.json"))).at(5, 5), red);
}

}  // namespace

}  // namespace fxreel::test
