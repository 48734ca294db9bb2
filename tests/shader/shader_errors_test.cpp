#include "support/shader_fixture.hpp"

namespace fxreel::test {
namespace {

using ShaderErrors = ShaderFixture;
using testing::HasSubstr;
using testing::StartsWith;

TEST_F(ShaderErrors, NameTheFileLineAndColumnInEveryConvention) {
  const std::string wrong = "\n  float x = 1.0 + nope;\n";
  for (const std::string& code :
       {"\nvoid mainImage(out vec4 o, vec2 p) {" + wrong + "}", "\nvoid main() {" + wrong + "}",
        "\nvec4 transition(vec2 uv) {" + wrong + "}", "/*{\"INPUTS\": []}*/\nvoid main() {" + wrong + "}",
        "shader_type canvas_item;\nvoid fragment() {" + wrong + "}"})
    EXPECT_EQ(errors_of(layer(code)), R"(it.glsl:3:19: error: "nope": undeclared identifier)") << code;
}

TEST_F(ShaderErrors, ASyntaxErrorIsAtTheWordThatCannotStandThere) {
  EXPECT_THAT(errors_of(layer("void main() {\n  float a = 1.0\n  gl_FragColor = vec4(a);\n}")),
              StartsWith(R"(it.glsl:3:3: error: syntax error at "gl_FragColor")"));
}

TEST_F(ShaderErrors, CommonSlipsAreInPlainWords) {
  EXPECT_THAT(errors_of(layer("void mainImage(out vec4 o, vec2 p) { o = vec4(1);")),
              HasSubstr("a bracket that is never closed"));
  EXPECT_THAT(errors_of(layer(toy("vec3(1)"))), HasSubstr("from 'vec3' to"));
  EXPECT_THAT(errors_of(layer("void mainimage(out vec4 o, vec2 p) {}")),
              HasSubstr(R"("mainImage": no matching)"));
  EXPECT_THAT(errors_of(R"({"type": "shader", "file": "watr"})"), HasSubstr(R"(did you mean "water"?)"));
  const std::string copy = toy("texture(iChannel0, uv)");
  EXPECT_THAT(errors_of(layer(copy, R"("inputs": {"iChannel0": "logo"})")),
              HasSubstr(R"(write {"layer": "logo"})"));
  EXPECT_THAT(errors_of(layer(copy, R"("inputs": {"iChannel0": "source"})")),
              HasSubstr("only an effect or a transition"));
  EXPECT_THAT(loaded(layer(copy, R"("inputs": {"iChannel1": "red"})")).warnings.sorted().at(0).message,
              HasSubstr("never reads this image"));
}

TEST_F(ShaderErrors, OneInAnIncludeOrAVertexFileIsThere) {
  scratch.write("lib/noise.glsl", "float noise() {\n\treturn nope;\n}");
  EXPECT_THAT(errors_of(layer(toy("vec4(noise())", R"(#include "lib/noise.glsl")"))),
              StartsWith("lib/noise.glsl:2:9: error:"));
  scratch.write("it.vs", "void main() { nope(); }");
  EXPECT_THAT(errors_of(layer(isf("", ""))), StartsWith("it.vs:1:15: error:"));
}

TEST_F(ShaderErrors, AMissingIncludeCountsOnlyIfItIsReached) {
  EXPECT_THAT(errors_of(layer(toy("vec4(1)", "\n#include \"gone.glsl\""))),
              StartsWith("it.glsl:2:10: error: cannot read gone.glsl"));
  EXPECT_EQ(errors_of(layer(toy("vec4(1)", "#if 0\n#include \"gone.glsl\"\n#endif"))), "");
}

TEST_F(ShaderErrors, IncludesMayLeadInACircleButNotGrowWithoutEnd) {
  scratch.write("a.glsl", "#pragma once\n#include \"it.glsl\"\nfloat a;");
  EXPECT_EQ(errors_of(layer(toy("vec4(a)", "#include \"a.glsl\"\n#include <a.glsl>"))), "");
  scratch.write("30.glsl", "");
  for (int i = 0; i < 30; ++i)
    scratch.write(fmt::format("{}.glsl", i),
                  fmt::format("#include \"{0}.glsl\"\n#include \"{0}.glsl\"", i + 1));
  EXPECT_THAT(errors_of(layer(toy("vec4(1)", "#include \"0.glsl\""))), HasSubstr("this passes that limit"));
}

TEST_F(ShaderErrors, AnIsfHeaderIsLocatedInItsFile) {
  EXPECT_THAT(
      errors_of(
          layer("// Mine.\n/*{\n  \"INPUTS\": [{\"NAME\": \"a\", \"TYPE\": \"flaot\"}]\n}*/ void main() {}")),
      testing::AllOf(StartsWith("it.glsl:3:14: error:"), HasSubstr(R"(did you mean "float"?)")));
  EXPECT_THAT(errors_of(layer("/*{\n  \"INPUTS\" []\n}*/ void main() {}")), StartsWith("it.glsl:2:"));
  EXPECT_THAT(errors_of(layer(isf(R"("PASSES": [{"TARGET": "a", "WIDTH": "$WIDHT / 2"}])", ""))),
              HasSubstr("this size cannot be worked out"));
}

TEST_F(ShaderErrors, AVaryingWithNoVertexFileSaysWhatIsMissing) {
  EXPECT_THAT(errors_of(layer("/*{}*/ varying vec2 left; void main() { gl_FragColor = left.xyxy; }")),
              HasSubstr(".vs file belongs beside it"));
}

TEST_F(ShaderErrors, WhatGlesLacksIsFoundWithoutADriver) {
  EXPECT_THAT(errors_of(layer(toy("vec4(bitCount(iFrame))"))),
              testing::AllOf(StartsWith("it.glsl:2:"), HasSubstr("GLES 3.0 cannot do this")));
  EXPECT_THAT(errors_of(layer(toy("texture(volume, uv.xyx)", "uniform sampler3D volume;"))),
              StartsWith("it.glsl:1:19: error: \"volume\""));
}

TEST_F(ShaderErrors, WhatIsNoFragmentShaderIsNamed) {
  EXPECT_THAT(errors_of(layer("shader_type spatial;")), HasSubstr("this is a Godot spatial shader"));
  EXPECT_THAT(errors_of(layer("void main() { gl_Position = vec4(0); }")),
              HasSubstr("this is a vertex shader"));
  EXPECT_THAT(errors_of(layer("")), HasSubstr("no main, mainImage or transition function"));
  EXPECT_THAT(errors_of(R"({"type": "shader", "file": "quarters.png"})"), HasSubstr("it is not text"));
}

TEST_F(ShaderErrors, SizesHaveLimits) {
  EXPECT_THAT(errors_of(layer(toy("vec4(1)", std::string(3U << 20U, ' ')))),
              HasSubstr("the limit for a shader is"));
  EXPECT_THAT(errors_of(layer(toy("vec4(1)", std::string(600'000, ';')))), HasSubstr("words and signs"));
  EXPECT_THAT(errors_of(layer(toy("many[iFrame]", "uniform vec4 many[500];"))),
              HasSubstr("200 other values"));
  std::string passes = "{}";
  for (int i = 0; i < 40; ++i) passes += ", {}";
  EXPECT_THAT(errors_of(layer(isf(fmt::format(R"("PASSES": [{}])", passes), ""))), HasSubstr("32 passes"));
}

TEST_F(ShaderErrors, MacrosThatGrowWithoutEndAreStopped) {
  std::string macros = "#define A0 +p.x\n";
  for (int i = 0; i < 60; ++i) macros += fmt::format("#define A{0} A{1} A{1}\n", i + 1, i);
  EXPECT_THAT(errors_of(layer(toy("vec4(A60)", macros))), HasSubstr("look for macros that grow without end"));
}

TEST_F(ShaderErrors, ValidateNeedsNoDriver) {
  scratch.write("bad.frag", "void main() {\n  gl_FragColor = vec3(1);\n}");
  const Finished finished = run(scratch, "fxreel validate bad.frag");
  EXPECT_EQ(finished.code, 3);
  EXPECT_THAT(finished.err, StartsWith("bad.frag:2:16: error:"));
}

}  // namespace

}  // namespace fxreel::test
