#include "support/shader_fixture.hpp"

namespace fxreel::test {
namespace {

using Conventions = ShaderFixture;
using testing::ElementsAre;

TEST_F(Conventions, YRunsUpwardsButInGodot) {
  const auto up = ElementsAre(green, yellow, black, red);
  EXPECT_THAT(corners_of(picture(layer(toy("vec4(step(0.5, uv), 0, 1)")))), up);
  EXPECT_THAT(corners_of(picture(layer(isf("", "gl_FragColor = vec4(step(0.5, isf_FragNormCoord), 0, 1);")))),
              up);
  EXPECT_THAT(corners_of(picture(layer("vec4 transition(vec2 uv) { return vec4(step(0.5, uv), 0, 1); }"))),
              up);
  EXPECT_THAT(corners_of(picture(layer("uniform vec2 u_resolution; void main() { gl_FragColor = "
                                       "vec4(step(0.5, gl_FragCoord.xy / u_resolution), 0, 1); }"))),
              up);
  EXPECT_THAT(corners_of(picture(layer(
                  "#version 330\nin vec2 vUv; out vec4 c; void main() { c = vec4(step(0.5, vUv), 0, 1); }"))),
              up);
  EXPECT_THAT(corners_of(picture(layer(godot("void fragment() { COLOR = vec4(step(0.5, UV), 0.0, 1.0); }")))),
              ElementsAre(black, red, green, yellow));
  EXPECT_EQ(color_of(toy("vec4(dFdx(p.x), dFdy(p.y), 0, 1)")), yellow);
}

TEST_F(Conventions, ImagesStandUprightInEach) {
  const auto shown = [this](const std::string& code, std::string_view input) {
    return corners_of(picture(layer(code, fmt::format(R"("inputs": {{"{}": "quarters.png"}})", input))));
  };
  EXPECT_THAT(shown(toy("texelFetch(iChannel2, ivec2(p), 0)"), "iChannel2"), is_quarters());
  EXPECT_THAT(shown("vec4 transition(vec2 uv) { return getToColor(uv); }", "to"), is_quarters());
  EXPECT_THAT(shown(isf(R"("INPUTS": [{"NAME": "a", "TYPE": "image"}])",
                        "gl_FragColor = IMG_PIXEL(a, gl_FragCoord.xy);"),
                    "a"),
              is_quarters());
  EXPECT_THAT(shown(godot("void fragment() {}"), "TEXTURE"), is_quarters());
  EXPECT_THAT(shown(godot("uniform sampler2D a; void fragment() { COLOR = texture(a, UV); }"), "a"),
              is_quarters());
}

TEST_F(Conventions, ShadertoyIgnoresAlpha) {
  EXPECT_EQ(color_of(toy("vec4(1, 1, 1, 0.5)")), white);
  EXPECT_THAT(color_of(toy("vec4(1, 1, 1, 0.5)"), R"("alpha": "straight")"), is_about(grey));
  EXPECT_THAT(color_of(isf("", "gl_FragColor = vec4(1, 1, 1, 0.5);")), is_about(grey));
  EXPECT_THAT(color_of("void main() { gl_FragColor = vec4(2, 2, 2, 0.5); }"), is_about(grey));
}

TEST_F(Conventions, ATransitionMixesPremultipliedColour) {
  scratch.write("clear.png", Image({2, 2}, clear));
  const std::string keys = R"("inputs": {"from": "quarters.png", "to": "clear.png", "progress": 0.5})";
  EXPECT_THAT(
      color_of("vec4 transition(vec2 uv) { return mix(getFromColor(uv), getToColor(uv), progress); }", keys),
      is_about(Pixel{128, 0, 0, 255}));
}

TEST_F(Conventions, ANegativeNumberHasPowers) {
  EXPECT_THAT(color_of(toy("vec4(0.5 + pow(vec3(iTime - 0.5), iTime + vec3(2, 3, 1.5)), 1)")),
              is_about(Pixel{191, 96, 218, 255}));
}

TEST_F(Conventions, LooseCodeRunsAlikeOnBothBackends) {
  const LoadedScene scene = loaded(
      layer("\xef\xbb\xbf#version 100\r\n#extension GL_OES_standard_derivatives : require\r\n// caf\xe9\r\n"
            R"(
      precision mediump float;
      uniform float u_time, filter;  uniform sampler2D texture;
      float sample = u_time + 1, luma;
      float round(float x) { return x / 2; }
      float noise2(vec2 p) { float smooth; return smooth; }
      struct Light { float input; };
      void main() {
        vec4 output;  Light light;
        for (int i; i < 2; i++) output.g += 0.25;
        output.r = round(sample) + noise2(vec2(1)) + filter + luma + light.input;
        gl_FragColor.rg += output.rg;
        gl_FragColor.b = texture2D(texture, vec2(0)).b * max(0, 0.5);
        gl_FragColor.a = 1;
      })",
            R"("inputs": {"texture": "blue", "filter": 0})"));
  for (const Backend backend : installed_backends())
    EXPECT_THAT(render_frames(scene, {0}, Quality::standard, shared_renderer(backend)).front().at(5, 5),
                is_about(grey));
}

TEST_F(Conventions, AVariableThatIsNeverSetIsZeroEachTimeThatItIsReached) {
  const auto sum_of = [this](std::string_view code) {
    return color_of(toy("vec4(sum() / 255.0)",
                        fmt::format(
                            "#define THRICE for (int i; i < 3; i++)\nfloat sum() {{ float n; {} return n; }}",
                            code)))
        .r;
  };
  EXPECT_EQ(sum_of("for (int y; y < 3; y++) for (int x; x < 3; x++) n++;"), 9);
  EXPECT_EQ(sum_of("THRICE THRICE n++;"), 9);
  EXPECT_EQ(sum_of("THRICE { highp float a, b = max(1.0, n * 0.0), c; a += b; c += a; n += c; }"), 3);
  EXPECT_EQ(sum_of("float r[3]; THRICE r[i] += 2.0; n = r[1];"), 2);
  EXPECT_EQ(sum_of("struct S { float a, b; }; S s; n = s.b + 4.0;"), 4);
}

TEST_F(Conventions, WhatDesktopDriversAndGolfersAllowRuns) {
  EXPECT_EQ(color_of("void mainImage(out vec4 O, vec2 U) { for (float i = 0.; i++ < 4.; O.g += .25); };;"),
            green);
  EXPECT_EQ(color_of(toy("vec4(b, grid[1][0], 0, 1)",
                         "float one() { return 1.0; } const int n = 2; const float a = one() + iTime; const "
                         "float b = a; float grid[n][n];")),
            red);
  EXPECT_EQ(color_of("/* {mine} */ out vec3 color; void main() { color = vec3(0, 1, 0); }"), green);
  EXPECT_EQ(color_of("/*{\"by\": \"me\"}*/\n#iKeyboard" +
                         toy("vec4(isKeyDown(Key_Space), sky(iChannel1).g, 0, 1)",
                             "\nvec4 sky(samplerCube c) { return texture(c, vec3(1)); }"),
                     R"("inputs": {"iChannel1": "white"})"),
            green);
}

TEST_F(Conventions, APlainShaderMayKeepBuffersOfItsOwn) {
  const std::string start =
      "uniform vec2 u_resolution; uniform sampler2D u_buffer0, backbuffer;\nvoid main() { vec2 uv = "
      "gl_FragCoord.xy / u_resolution;\n";
  EXPECT_EQ(
      color_of(start + "gl_FragColor = texture2D(backbuffer, uv) + vec4(1.0 / 255.0, 0, 0, 1); }", "", 9).r,
      10);
  EXPECT_EQ(color_of(start + "gl_FragColor = texture2D(u_buffer0, uv);\n#ifdef BUFFER_0\ngl_FragColor += "
                             "1.0;\n#else\ngl_FragColor.rgb /= 255.0;\n#endif\n}",
                     "", 9)
                .r,
            10);
}

TEST_F(Conventions, CodeMayDefineWhatAPlayerWould) {
  EXPECT_EQ(color_of("out vec4 color;\n#define gl_FragColor color\nfloat fma(float a) { return a; }\nvoid "
                     "main() { gl_FragColor = vec4(fma(1.0)); }"),
            white);
  EXPECT_EQ(color_of(toy("vec4(iResolution / vec2(40, 20), HW_PERFORMANCE, 1)",
                         "uniform vec2 iResolution;\n#define HW_PERFORMANCE 0")),
            yellow);
  EXPECT_EQ(color_of("uniform float u_time;\n#define iTime u_time\n" + toy("vec4(iTime)") +
                         "void main() { mainImage(gl_FragColor, gl_FragCoord.xy); }",
                     "", 60),
            white);
}

TEST_F(Conventions, ATransitionsDefaultsAreInItsComments) {
  EXPECT_THAT(color_of(R"(uniform float a; // = .5; 1.0 would be too much
      uniform vec2 b /* = vec2(0.25) */;
      uniform ivec2 c;// =ivec2(3, -1)
      uniform bool d; // = true
      vec4 transition(vec2 uv) { return vec4(a, b.x + b.y, float(c.x + c.y) / 4.0, d); })"),
              is_about(grey));
}

TEST_F(Conventions, ADefaultInACommentMayBeWorkedOutAndFollowedByProse) {
  for (const std::string_view comment :
       {"1.0 / 2.0", "vec3(vec2(1. / 2.), 0.25 * 2.0) - or so", "0.5 (0-1), 2 is odd", "0.25 * TWO"})
    EXPECT_THAT(color_of(toy("vec4(a, 1)", fmt::format("#define TWO 2.0\nuniform vec3 a; // = {}", comment))),
                is_about(grey))
        << comment;
  EXPECT_EQ(color_of(toy("vec4(a, 1)", "uniform vec3 a; // = the colour")), black);
}

TEST_F(Conventions, TimeAndDateComeFromTheScene) {
  EXPECT_EQ(color_of(toy("vec4(iTime * 10.0, iFrame, 0, 0) / 255.0"), R"("start": 1)", 90),
            (Pixel{5, 30, 0, 255}));
  EXPECT_EQ(color_of(toy("vec4(iTime * 10.0, iFrame, iTimeDelta * 600.0, 0) / 255.0"), "", 90),
            (Pixel{15, 90, 10, 255}));
  EXPECT_EQ(color_of(toy("vec4(iTime * 10.0, 0, 0, 0) / 255.0"), R"("speed": 2, "time_offset": 0.5)", 90).r,
            20);
  const std::string date = R"("date": "2024-02-28 23:59:59")";
  EXPECT_EQ(color_of(toy("vec4(iDate.yzw, 0) / 255.0"), date, 240), (Pixel{1, 29, 3, 255}));
  EXPECT_EQ(color_of(isf("", "gl_FragColor = vec4((DATE.xyz - vec3(2000, 0, 0)) / 255.0, 1);"), date),
            (Pixel{24, 2, 28, 255}));
}

TEST_F(Conventions, TheMouseIsInPointsWhateverTheSize) {
  const LoadedScene large =
      loaded(layer(toy("vec4(iMouse.xy / iResolution.xy, 0.5, 1)"), R"("inputs": {"iMouse": [20, 10]})"), "",
             {PixelSize{120, 60}});
  EXPECT_THAT(render(large).at(5, 5), is_about(grey));
}

TEST_F(Conventions, IsfPassesHaveTheirOwnSizesAndPrecision) {
  const std::string code = isf(R"json("INPUTS": [{"NAME": "share", "TYPE": "float", "DEFAULT": 0.25}],
      "PASSES": [{"TARGET": "small", "WIDTH": "floor($WIDTH * $share)", "HEIGHT": 3, "FLOAT": true}, {"TARGET": "coarse"}, {}])json",
                               R"(if (PASSINDEX < 2) gl_FragColor = vec4(RENDERSIZE, -7, 0);
         else gl_FragColor = vec4(vec3(IMG_THIS_PIXEL(small).x + IMG_SIZE(small).y, -IMG_THIS_PIXEL(small).z, IMG_THIS_PIXEL(coarse).x) / 255.0, 1);)");
  EXPECT_EQ(color_of(code), (Pixel{13, 7, 1, 255}));
  EXPECT_EQ(color_of(code, R"("inputs": {"share": 0.5})").r, 23);
}

TEST_F(Conventions, IsfImportsImagesInBothVersions) {
  for (const std::string_view header : {R"("IMPORTED": {"art": {"PATH": "quarters.png"}})",
                                        R"("IMPORTED": [{"NAME": "art", "PATH": "Quarters.PNG"}])"})
    EXPECT_THAT(
        corners_of(picture(layer(isf(header, "gl_FragColor = IMG_NORM_PIXEL(art, vv_FragNormCoord);")))),
        is_quarters());
}

TEST_F(Conventions, AnIsfVertexFileGivesVaryingsAndStaysInItsBox) {
  scratch.write("it.vs",
                "varying vec2 turned; void main() { isf_vertShaderInit(); turned = isf_FragNormCoord.yx; "
                "gl_Position.x += 1.0; }");
  const Image image = picture(
      layer("/*{}*/ in vec2 turned; void main() { gl_FragColor = vec4(step(0.5, turned.x), 0, 1, 1); }",
            R"("size": [20, 20], "pin": "left")"));
  EXPECT_EQ(image.at(9, 0), black);
  EXPECT_EQ(image.at(10, 0), (Pixel{255, 0, 255, 255}));
  EXPECT_EQ(image.at(19, 19), blue);
  EXPECT_EQ(image.at(20, 19), black);
}

class ShadertoyTabs : public ShaderFixture {
 protected:
  static constexpr std::string_view common = "const float gain = 2.0;";
  /// Counts its ticks.
  const std::string buffer = toy("texture(iChannel0, uv) + gain");
  const std::string image = toy("texture(iChannel0, uv) / 255.0");
};

TEST_F(ShadertoyTabs, AreNamedByTheScene) {
  scratch.write("shared.glsl", common);
  scratch.write("count.glsl", buffer);
  EXPECT_EQ(color_of(image, R"("common": "shared.glsl", "buffers": {"A": "count.glsl"})", 9).r, 20);
  EXPECT_EQ(
      color_of(
          image,
          R"("common": "shared.glsl", "buffers": {"A": "count.glsl"}, "inputs": {"A_iChannel0": "white"})", 9)
          .r,
      3);
}

TEST_F(ShadertoyTabs, AreFoundByTheirFilesNames) {
  scratch.write("Lava - Common.glsl", common);
  scratch.write("Lava - Buffer A.glsl", buffer);
  scratch.write("Other - Buffer B.glsl", "broken");
  EXPECT_EQ(picture(layer(image, "", "Lava - Image.glsl"), 9).at(5, 5).r, 20);
}

TEST_F(ShadertoyTabs, AreNamedByChannelLines) {
  scratch.write("count.glsl", "#iChannel0 \"self\"\n#iUniform float gain = 2.0 in {0, 5} step 1\n" + buffer);
  const std::string code = "#iChannel0 \"file://count.glsl\"\n#iChannel0::WrapMode \"Repeat\"\n" + image;
  EXPECT_EQ(color_of(code, "", 9).r, 20);
  EXPECT_THAT(errors_of(layer(code, R"("inputs": {"gain": 6})")), testing::HasSubstr("out of range"));
}

TEST_F(ShadertoyTabs, ComeInTheSitesExport) {
  const auto tab = [](std::string_view type, std::string_view name, std::string_view code) {
    return fmt::format(
        R"({{"type": "{}", "name": "{}", "code": {:?}, "outputs": [{{"id": "{}"}}], "inputs": [{{"id": "buffer", "channel": 0, "ctype": "buffer"}}]}})",
        type, name, code, type);
  };
  const auto exported = [&](std::string_view shared) {
    return scratch.write(
        "lava.json",
        fmt::format(R"({{"Shader": {{"renderpass": [{}, {}, {}]}}}})", tab("image", "Image", image),
                    tab("common", "Common", shared), tab("buffer", "Buffer A", buffer)));
  };
  EXPECT_EQ(render(load_file(exported(common), {PixelSize{32, 18}}), 9).at(5, 5).r, 20);
  exported("\nfloat gain = nope;");
  EXPECT_THAT(run(scratch, "fxreel validate lava.json").err,
              testing::StartsWith("lava.json[Common]:2:14: error:"));
}

using GodotShader = ShaderFixture;

TEST_F(GodotShader, ColorStartsTexturedOnlyInVersion4) {
  const std::string code = godot("void fragment() { COLOR.b = 0.0; }");
  const std::string keys = R"("inputs": {"TEXTURE": "#ff00ff"})";
  EXPECT_EQ(picture(layer(code, keys, "it.gdshader")).at(5, 5), red);
  EXPECT_EQ(picture(layer(code, keys, "it.shader")).at(5, 5), yellow);
  scratch.write("old/project.godot", "config_version=4\n");
  EXPECT_EQ(picture(layer(code, keys, "old/fx/it.gdshader")).at(5, 5), yellow);
}

TEST_F(GodotShader, TakesItsOwnSyntax) {
  scratch.write("project.godot", "config_version=5\n");
  scratch.write("lib/half.gdshaderinc", "uniform float halved : hint_range(0, 1, 0.1) = 0.5;");
  const std::string code = godot(R"(#include "res://lib/half.gdshaderinc"
      render_mode unshaded;
      group_uniforms look.deep;
      instance uniform vec4 tint : source_color;
      uniform sampler2D mask : hint_default_white, filter_nearest;
      uniform int mode : hint_enum("Off", "On") = 1;
      const float PI = 0.5;
      const float table[2] = {0.25, 2f};
      varying flat float lit;
      varying float for_lights;
      float slope(float input) { return dFdx(input); }
      void vertex() { lit = halved; }
      void fragment() {
        for_lights = slope(1.0);
        COLOR = vec4(lit, PI * texture(mask, UV,).r, table[0] * table[1] * float(mode), tint.a);
      }
      void light() { LIGHT = vec4(for_lights); })");
  EXPECT_THAT(picture(layer(code, "", "fx/it.gdshader")).at(5, 5), is_about(grey));
  EXPECT_EQ(picture(layer(code, R"("inputs": {"mode": "off"})", "fx/it.gdshader")).at(5, 5).b, 0);
}

TEST_F(GodotShader, IsPreprocessedBeforeItIsRead) {
  const std::string code =
      godot(R"(#define KNOB(name) instance uniform float name : hint_range(0, 1), instance_index(1) = 0.5
      KNOB(level);
      uniform int mode : hint_enum("Off", "On");
      uniform mat2 turn;
      #ifdef NEVER
      render_mode blend_sub;
      void vertex() { VERTEX += 100.0; }
      #endif
      void fragment() { COLOR = vec4(vec3(level * turn[1][1] * float(mode)), 1f); })");
  EXPECT_THAT(color_of(code, R"("inputs": {"mode": "On"})"), is_about(grey));
  EXPECT_THAT(errors_of(layer(replace_all(code, "float(mode)", "nope"))),
              testing::StartsWith("it.glsl:10:64: error: \"nope\""));
}

TEST_F(GodotShader, ItsVertexStageMovesItInPoints) {
  const Image image =
      picture(layer(godot("void vertex() { VERTEX += vec2(10.0, 5.0); COLOR.b = 0.0; }"),
                    R"("size": [4, 4], "position": [10, 10], "inputs": {"TEXTURE": "white"})"));
  EXPECT_EQ(pixel_at(image, 10, 10), black);
  EXPECT_EQ(pixel_at(image, 20, 5), yellow);
  EXPECT_EQ(light_in(image), 16);
}

TEST_F(GodotShader, BlendsAsItsRenderModeSays) {
  const auto over_grey = [this](std::string_view mode) {
    return picture(
               layer(godot(fmt::format(
                   "render_mode blend_{}; void fragment() {{ COLOR = vec4(0.4, 0.4, 0.4, 0.5); }}", mode))),
               0, R"("background": "#808080")")
        .at(5, 5)
        .r;
  };
  EXPECT_NEAR(over_grey("mix"), 64 + 51, 1);
  EXPECT_NEAR(over_grey("add"), 128 + 51, 1);
  EXPECT_NEAR(over_grey("sub"), 128 - 51, 1);
  EXPECT_NEAR(over_grey("mul"), 51, 1);
  EXPECT_NEAR(over_grey("premul_alpha"), 64 + 102, 1);
  EXPECT_NEAR(over_grey("disabled"), 102, 1);
}

TEST_F(GodotShader, ReadsTheScreenBehindItInBothVersions) {
  const auto over_quarters = [this](const std::string& code) {
    return picture(R"({"type": "image", "file": "quarters.png", "pin": "center"}, )" +
                   layer(godot(code), R"("size": [4, 4], "position": [10, 15])"))
        .at(10, 5);
  };
  EXPECT_EQ(over_quarters("uniform sampler2D s : hint_screen_texture; void fragment() { COLOR = texture(s, "
                          "SCREEN_UV + vec2(0.0, 0.5)); }"),
            blue);
  EXPECT_EQ(over_quarters(
                "void fragment() { COLOR = textureLod(SCREEN_TEXTURE, SCREEN_UV + vec2(0.5, -0.5), 0.0); }"),
            white);
}

}  // namespace

}  // namespace fxreel::test
