#include <numeric>

#include "support/hose_scenes.hpp"
#include "support/poisoned_canvas.hpp"
#include "support/shader_fixture.hpp"

namespace fxreel::test {
namespace {

using testing::ElementsAre;

constexpr std::string_view quarters = R"("type": "image", "file": "quarters.png", "pin": "center")";

class ShaderPictures : public ShaderFixture {
 protected:
  const std::string copy = toy("texture(iChannel0, uv)");
  const std::string mirror =
      isf(R"("INPUTS": [{"NAME": "inputImage", "TYPE": "image"}])",
          "gl_FragColor = IMG_NORM_PIXEL(inputImage, vec2(1.0 - isf_FragNormCoord.x, isf_FragNormCoord.y));");
  const std::string cross_fade =
      "vec4 transition(vec2 uv) { return mix(getFromColor(uv), getToColor(uv), progress); }";

  std::string two_shots(const std::string& code) const {
    return fmt::format(
        R"("shots": [{{"scene": {{"background": "red"}}, "duration": 2}}, {{"scene": {{"background": "blue"}}, "duration": 2, "transition": {{{}}}}}])",
        running(code));
  }
};

TEST_F(ShaderPictures, ALayerIsItsOwnBoxWhereverThatStands) {
  const Image image = picture(layer(toy("vec4(step(0.5, uv), iResolution.x / 255.0, 1)"),
                                    R"("size": [8, 4], "position": [10, 10], "rotation": 90, "scale": 2)"));
  EXPECT_EQ(pixel_at(image, 7, 16), (Pixel{255, 255, 16, 255}));
  EXPECT_EQ(pixel_at(image, 12, 3), (Pixel{0, 0, 16, 255}));
  EXPECT_EQ(pixel_at(image, 15, 10), black);
}

TEST_F(ShaderPictures, ALayerTakesOpacityTintAndBlend) {
  EXPECT_THAT(picture(layer(toy("vec4(1)"), R"("opacity": 0.5, "color": "#ffff00", "blend": "add")"), 0,
                      R"("background": "#000080")")
                  .at(5, 5),
              is_about(grey));
}

TEST_F(ShaderPictures, WhatIsNoNumberIsBlack) {
  EXPECT_EQ(color_of(toy("vec4(sqrt(iTime - 1.0), 1.0 / iTime, 0, 1)")), green);
}

TEST_F(ShaderPictures, BeyondTheDriversLimitOneIsDrawnInTilesUnlessItReadsPictures) {
  const auto in_tiles = [](const LoadedScene& scene) {
    return PoisonedCanvas(PoisonedCanvas::Way::in_tiles)
        .draw(FrameSampler(scene, Quality::standard).expose(0));
  };
  const LoadedScene plain =
      loaded(layer(toy("vec4(mod(p, 255.0) / 255.0 + 0.001, 0, 1)")), "", {PixelSize{400, 200}});
  EXPECT_EQ(in_tiles(plain), render(plain));
  EXPECT_THAT(
      [&] {
        in_tiles(loaded(layer(copy), "", {PixelSize{400, 200}}));
      },
      testing::ThrowsMessage<Failure>(testing::HasSubstr("too large for this GL driver")));
}

TEST_F(ShaderPictures, FinalQualityKeepsItsPixels) {
  const LoadedScene stripes = loaded(layer(toy("vec4(mod(floor(p.x), 2.0))")));
  EXPECT_EQ(render_frames(stripes, {0}, Quality::final).front(), render(stripes));
  const LoadedScene fetched = loaded(fmt::format(R"({{{}, "effects": [{{{}}}]}})", quarters,
                                                 running(toy("texelFetch(iChannel0, ivec2(p), 0)"))));
  EXPECT_EQ(render_frames(fetched, {0}, Quality::final).front(), scratch.read_image("quarters.png"));
}

TEST_F(ShaderPictures, AnEffectGetsItsLayerAGroupOrTheScene) {
  const auto mirrored = ElementsAre(green, red, white, blue);
  EXPECT_THAT(corners_of(picture(fmt::format(R"({{{}, "effects": [{{{}}}]}})", quarters, running(mirror)))),
              mirrored);
  EXPECT_THAT(
      corners_of(picture(fmt::format(R"({{"type": "group", "children": [{{{}}}], "effects": [{{{}}}]}})",
                                     quarters, running(mirror)))),
      mirrored);
  EXPECT_THAT(corners_of(picture(fmt::format("{{{}}}", quarters), 0,
                                 fmt::format(R"("effects": [{{{}}}])", running(mirror)))),
              mirrored);
  EXPECT_THAT(corners_of(picture(
                  fmt::format(R"({{{0}, "effects": [{{{1}}}, {{{1}}}]}})", quarters, running(mirror)))),
              is_quarters());
}

TEST_F(ShaderPictures, AnEffectOfTheSceneGetsItsBackground) {
  EXPECT_EQ(picture("", 0,
                    fmt::format(R"("background": "blue", "effects": [{{{}}}])",
                                running(toy("1.0 - texture(iChannel0, uv)"))))
                .at(5, 5),
            yellow);
}

TEST_F(ShaderPictures, AnEffectBringsInWhatLiesBeyondTheFrame) {
  const Image image = picture(fmt::format(
      R"({{"type": "rect", "size": [40, 20], "position": [0, 10], "color": "red", "effects": [{{{}}}],
      "children": [{{"type": "rect", "size": [10, 20], "position": [-15, 0], "color": "#00ff00"}}]}})",
      running(mirror)));
  EXPECT_EQ(image.at(5, 5), red);
  EXPECT_EQ(image.at(15, 5), green);
}

TEST_F(ShaderPictures, AnEffectReadsStraightAlphaAndItsMarginIsClear) {
  const std::string code = isf(R"("INPUTS": [{"NAME": "inputImage", "TYPE": "image"}])",
                               "gl_FragColor = vec4(IMG_THIS_PIXEL(inputImage).ra, 1, 1);");
  const Image image = picture(fmt::format(
      R"({{"type": "rect", "size": [10, 10], "pin": "center", "color": "#ff000080", "effects": [{{{}}}]}})",
      running(code, R"("margin": 2)")));
  EXPECT_EQ(image.at(20, 10), (Pixel{255, 128, 255, 255}));
  EXPECT_EQ(image.at(13, 10), blue);
  EXPECT_EQ(image.at(12, 10), black);
}

TEST_F(ShaderPictures, AGodotEffectGetsAnImagesOwnTexels) {
  const std::string code = godot(
      "void fragment() { COLOR = vec4(vec2(textureSize(TEXTURE, 0)).x / 255.0, 1.0 / TEXTURE_PIXEL_SIZE / "
      "255.0, 1.0); }");
  EXPECT_EQ(picture(fmt::format(R"({{{}, "size": [16, 8], "effects": [{{{}}}]}})", quarters, running(code)))
                .at(20, 10),
            (Pixel{40, 40, 20, 255}));
}

TEST_F(ShaderPictures, AnEffectGivesItsProgressUnlessThatIsSet) {
  const std::string code = toy("vec4(progress, iTime / 4.0, 0, 1)", "uniform float progress;");
  const auto at_3_s = [&](std::string_view keys) {
    return picture("", 180, fmt::format(R"("effects": [{{{}}}])", running(code, keys))).at(5, 5);
  };
  EXPECT_THAT(at_3_s(R"("start": 1, "duration": 8)"), is_about(Pixel{64, 128, 0, 255}));
  EXPECT_EQ(at_3_s(R"("inputs": {"progress": 1})").r, 255);
}

TEST_F(ShaderPictures, AnEffectsClockStartsNoSoonerThanItsLayer) {
  EXPECT_THAT(picture(fmt::format(R"({{"type": "rect", "size": "frame", "start": 1, "effects": [{{{}}}]}})",
                                  running(toy("vec4(iTime)"))),
                      90)
                  .at(5, 5),
              is_about(grey));
}

TEST_F(ShaderPictures, AnEventShowsInOneFrameAtALowRate) {
  const std::string code =
      isf(R"("INPUTS": [{"NAME": "hit", "TYPE": "event"}])", "gl_FragColor = vec4(hit);");
  std::vector<int> levels;
  for (const Image& image :
       render_frames(loaded(layer(code, R"("inputs": {"hit": [0.13, 0.3]})"), R"("fps": 10)"), {1, 2, 3, 4}))
    levels.push_back(image.at(5, 5).r);
  EXPECT_THAT(levels, ElementsAre(0, 255, 255, 0));
}

TEST_F(ShaderPictures, ALayerThatIsReadIsNotDrawnUnlessShown) {
  const auto reading = [&](std::string_view more) {
    return picture(
        fmt::format(R"({{{}, "name": "art"}}, )", quarters) +
        layer(toy("texture(iChannel0, uv).gbra"),
              fmt::format(
                  R"("size": [10, 10], "pin": "top_right", "inputs": {{"iChannel0": {{"layer": "art"{}}}}})",
                  more)));
  };
  EXPECT_THAT(corners_of(reading("")), ElementsAre(black, red, black, black));
  EXPECT_THAT(corners_of(reading(R"(, "show": true)")), ElementsAre(red, red, blue, white));
}

TEST_F(ShaderPictures, TheScreenIsWhatLiesUnderIt) {
  EXPECT_THAT(corners_of(picture(
                  fmt::format("{{{}}}, ", quarters) +
                  layer(mirror, R"("size": [40, 10], "pin": "top", "inputs": {"inputImage": "screen"})"))),
              ElementsAre(green, red, blue, white));
}

TEST_F(ShaderPictures, TheScreenIsThereWhateverElseItsLayerHas) {
  const std::string behind = fmt::format(
      R"({{{}}}, {{"type": "rect", "name": "spot", "size": [8, 8], "position": [35, 15], "visible": false}}, )",
      quarters);
  for (const auto& [keys, expected] : {std::pair(R"("mask": "spot")", red),
                                       {R"("blend": "lighten")", yellow},
                                       {R"("effects": [{"type": "blur", "radius": 0.5}])", red},
                                       {R"("effects": [{"type": "waves", "amplitude": 0.1}])", red},
                                       {R"("mask": "spot", "blend": "lighten")", yellow}})
    EXPECT_THAT(
        picture(behind + layer(mirror, fmt::format(R"("inputs": {{"inputImage": "screen"}}, {})", keys)), 1)
            .at(35, 5),
        is_about(expected))
        << keys;
}

TEST_F(ShaderPictures, OnePictureMayBeReadInTwoWays) {
  const std::string code =
      toy("vec4(texture(iChannel0, vec2(1.25, 0.75)).r, texture(iChannel1, vec2(1.25, 0.75)).g, 0, 1)");
  EXPECT_EQ(
      color_of(
          code,
          R"("inputs": {"iChannel0": "quarters.png", "iChannel1": {"file": "quarters.png", "wrap": "clamp"}})"),
      yellow);
}

TEST_F(ShaderPictures, ADataImageKeepsItsColoursWhereItIsClearAndRepeats) {
  scratch.write("data.png", Image({2, 2}, {10, 20, 30, 0}));
  EXPECT_EQ(color_of(copy, R"("inputs": {"iChannel0": "data.png"})"), (Pixel{10, 20, 30, 255}));
  const std::string beyond = toy("texture(iChannel0, vec2(1.25, 0.75))");
  EXPECT_EQ(color_of(beyond, R"("inputs": {"iChannel0": "quarters.png"})"), red);
  EXPECT_EQ(color_of(beyond, R"("inputs": {"iChannel0": {"file": "quarters.png", "wrap": "mirror"}})"),
            green);
}

TEST_F(ShaderPictures, ImagesThatAreNotSetGetTwoDifferentSamples) {
  const Image first = picture(layer(cross_fade));
  EXPECT_GT(difference(first, Image({40, 20}, first.at(0, 0))), 100);
  EXPECT_GT(difference(first, picture(layer(cross_fade, R"("inputs": {"progress": 1})"))), 100);
  EXPECT_EQ(picture(layer(copy)), first);
}

TEST_F(ShaderPictures, ATransitionGetsBothShots) {
  EXPECT_THAT(picture("", 75, two_shots(cross_fade)).at(5, 5), is_about(Pixel{191, 0, 64, 255}));
  const std::string reversed = isf(
      R"("INPUTS": [{"NAME": "endImage", "TYPE": "image"}, {"NAME": "startImage", "TYPE": "image"}, {"NAME": "progress", "TYPE": "float"}])",
      "gl_FragColor = mix(IMG_THIS_PIXEL(startImage), IMG_THIS_PIXEL(endImage), progress);");
  EXPECT_THAT(picture("", 75, two_shots(reversed)).at(5, 5), is_about(Pixel{191, 0, 64, 255}));
}

TEST_F(ShaderPictures, ATransitionOfOnePictureUncoversTheNextShot) {
  const Image image = picture(
      "", 75,
      two_shots(godot("uniform float progress; void fragment() { COLOR.a = step(progress, UV.x); }")));
  EXPECT_EQ(image.at(9, 5), blue);
  EXPECT_EQ(image.at(10, 5), red);
}

TEST_F(ShaderPictures, AMaterialRunsOverEachParticle) {
  scratch.write("it.glsl", toy("vec4(step(0.5, uv), fx_particle.x, 1)"));
  const Image image = picture(
      hose(
          R"("bursts": [{"count": 1}], "life": 2, "speed": 0, "size": 10, "position": [20, 10], "shader": "it.glsl")"),
      60);
  EXPECT_THAT(pixel_at(image, 23, 13), is_about(Pixel{255, 255, 128, 255}));
  EXPECT_THAT(pixel_at(image, 16, 6), is_about(Pixel{0, 0, 128, 255}));
  EXPECT_EQ(pixel_at(image, 26, 10), black);
}

TEST_F(ShaderPictures, AMaterialGetsTheTextureAndTheColour) {
  scratch.write("it.gdshader", godot("void fragment() { COLOR.rgb = COLOR.gbr; }"));
  const Image image = picture(
      shot(
          R"("speed": 0, "size": 40, "position": [20, 10], "color": "#ffff00", "texture": "quarters.png", "shader": "it.gdshader")"),
      1);
  EXPECT_EQ(image.at(5, 5), blue);
  EXPECT_EQ(image.at(35, 15), (Pixel{255, 0, 255, 255}));
}

TEST_F(ShaderPictures, AMaterialRunsAlongARibbon) {
  scratch.write("it.glsl", toy("vec4(uv.x, 1, 0, 1)"));
  const Image image = picture(
      R"({"type": "group", "name": "tip", "position": {"keys": [{"t": 0, "value": [0, 10]}, {"t": 1, "value": [40, 10]}]}},
      {"type": "ribbon", "follow": "tip", "life": 1, "width": 8, "shader": {"file": "it.glsl"}})",
      60);
  EXPECT_THAT(pixel_at(image, 29, 12), is_about(Pixel{67, 255, 0, 255}));
  EXPECT_EQ(pixel_at(image, 29, 15), black);
}

class Feedback : public ShaderFixture {
 protected:
  /// Adds up its ticks in red, and its image's red in green.
  const std::string counter = isf(
      R"("INPUTS": [{"NAME": "inputImage", "TYPE": "image"}], "PASSES": [{"TARGET": "sum", "PERSISTENT": true, "FLOAT": true}, {}])",
      "gl_FragColor = PASSINDEX == 0 ? IMG_THIS_PIXEL(sum) + vec4(1, IMG_THIS_PIXEL(inputImage).r, 0, 0) : "
      "vec4(IMG_THIS_PIXEL(sum).rgb / 255.0, 1);");
  /// It covers each column for 6 ticks.
  static constexpr std::string_view sweeper =
      R"({"type": "rect", "size": [3, 20], "color": "red", "position": {"keys": [{"t": 0, "value": [0, 10]}, {"t": 1, "value": [30, 10]}]}})";

  std::string swept(std::string_view keys = "") const {
    return fmt::format(R"({{"type": "group", "children": [{}], "effects": [{{{}}}]}})", sweeper,
                       running(counter, keys));
  }
};

TEST_F(Feedback, SeesItsInputAsItWasAtEachTick) {
  const Image image = picture(swept(), 50);
  EXPECT_THAT(image.at(10, 5), is_about(Pixel{51, 6, 0, 255}));
  EXPECT_EQ(image.at(35, 5), (Pixel{51, 0, 0, 255}));
}

TEST_F(Feedback, AFrameIsTheSameAloneInAnyOrderAndAtAnyRate) {
  const LoadedScene scene = loaded(swept());
  std::vector<FrameNumber> all(49);
  std::iota(all.begin(), all.end(), 0);
  const std::vector<Image> run = render_frames(scene, all);
  EXPECT_EQ(render_frames(scene, {48, 7, 48, 30}), (std::vector{run[48], run[7], run[48], run[30]}));
  EXPECT_EQ(render(loaded(swept(), R"("fps": 25)"), 20), run[48]);
  EXPECT_EQ(render(loaded(swept(), R"("fps": 144)"), 116), run[48]);
  EXPECT_EQ(render(loaded(swept(), R"("time_scale": 0.5)"), 96), run[48]);
}

TEST_F(Feedback, RunsAtItsOwnRateFromItsOwnStart) {
  EXPECT_EQ(picture(swept(R"("start": 0.5, "tick_rate": 10)"), 60).at(5, 5).r, 6);
  EXPECT_EQ(color_of(counter, R"("start": 0.5)", 60).r, 31);
  EXPECT_EQ(color_of(counter, R"("speed": 2)", 30).r, 61);
}

TEST_F(Feedback, ItsFirstTickIsAtTimeZero) {
  EXPECT_EQ(color_of(isf(R"("PASSES": [{"TARGET": "kept", "PERSISTENT": true}])",
                         "gl_FragColor = TIME == 0.0 ? vec4(1) : IMG_THIS_PIXEL(kept);"),
                     "", 9),
            white);
}

TEST_F(Feedback, GoesOnWhileItIsUnseenAndThroughAChangeOfSize) {
  EXPECT_EQ(color_of(counter, R"("opacity": )" + from_to("0", "1", "hold"), 60).r, 61);
  EXPECT_EQ(color_of(counter, R"("scale": )" + from_to("0.1", "1"), 60).r, 61);
}

TEST_F(Feedback, AShotThatStartsLateHasItsPast) {
  const Image whole = picture(swept(), 48);
  scratch.write("inner.json", scratch.read("scene.json"));
  EXPECT_EQ(picture("", 18, R"("shots": [{"scene": "inner.json", "from": 0.5}])"), whole);
}

TEST_F(Feedback, OfASceneSeesItsShots) {
  const std::string shots =
      R"("shots": [{"scene": {"background": "red"}, "duration": 0.25}, {"scene": {}, "duration": 1}])";
  EXPECT_EQ(picture("", 40, fmt::format(R"({}, "effects": [{{{}}}])", shots, running(counter))).at(5, 5),
            (Pixel{41, 15, 0, 255}));
}

TEST_F(Feedback, GoesOnBetweenHeldPictures) {
  EXPECT_EQ(picture(swept(R"("start": 0.1)"), 20, R"("hold_rate": 4)"),
            picture(swept(R"("start": 0.1)"), 15));
  EXPECT_EQ(color_of(counter, R"("hold_rate": 4)", 20).r, 16);
}

TEST_F(Feedback, ItsPastDoesNotDependOnWhetherTheShotInViewIsHdr) {
  const std::string bright =
      R"([{"type": "rect", "size": "frame", "blend": "add"}, {"type": "rect", "size": "frame", "blend": "add"}])";
  const LoadedScene scene = loaded(
      "",
      fmt::format(
          R"("effects": [{{{}}}], "shots": [{{"scene": {{"layers": {}}}, "duration": 0.1}}, {{"scene": {{"hdr": true}}, "duration": 1}}])",
          running(counter), bright));
  const Image after_others = render_frames(scene, {2, 5, 9}).back();
  EXPECT_EQ(render(load_file(scratch.path("scene.json")), 9), after_others);
}

TEST_F(Feedback, ALayerThatIsBothShownAndReadRunsEachTickOnceForEach) {
  const LoadedScene scene =
      loaded(layer(counter) +
                 fmt::format(", {{{}}}",
                             running(counter, R"("inputs": {"inputImage": {"layer": "it", "show": true}})")),
             R"("fps": 20)");
  FrameSampler sampler(scene, Quality::standard);
  Composer composer;
  std::vector<std::size_t> passes;
  for (FrameNumber frame = 0; frame < 20; ++frame)
    passes.push_back(composer.plan(sampler.expose(frame)).passes.size());
  EXPECT_EQ(passes[19], passes[5]);
}

TEST_F(Feedback, OneMayFeedAnother) {
  const std::string twice =
      fmt::format(R"({{"type": "rect", "size": "frame", "effects": [{{{0}}}, {{{0}}}]}})", running(counter));
  EXPECT_EQ(picture(twice, 99).at(5, 5).g, 20);  // 1 + 2 + … + 100, over 255
}

TEST_F(Feedback, ReadsNoTexelThatItHasNotDrawn) {
  const LoadedScene scene = loaded(swept());
  PoisonedCanvas canvas(PoisonedCanvas::Way::plain);
  for (const FrameNumber frame : {3, 9, 2})
    EXPECT_EQ(canvas.draw(FrameSampler(scene, Quality::standard).expose(frame)), render(scene, frame));
}

class ShaderMedia : public ShaderFixture {
 protected:
  /// Red is the spectrum at 3 kHz and green at 9 kHz; blue is the wave's peak.
  const std::string meter =
      isf(R"("INPUTS": [{"NAME": "fft", "TYPE": "audioFFT"}, {"NAME": "wave", "TYPE": "audio", "MAX": 1}])",
          "gl_FragColor = vec4(IMG_PIXEL(fft, vec2(64.5, 0.5)).r, IMG_PIXEL(fft, vec2(192.5, 0.5)).r, "
          "abs(IMG_PIXEL(wave, vec2(0.5)).r * 2.0 - 1.0), 1);");

  void write_tone(int hertz) const {
    run_ok(
        scratch,
        fmt::format(
            R"sh(ffmpeg -v error -f lavfi -i "aevalsrc='0.05*sin(2*PI*{0}*t)|0':s=48000:d=1" -c:a pcm_f32le {0}.wav)sh",
            hertz));
  }
};

TEST_F(ShaderMedia, SoundIsTheScenesOrOneTracksOrSilence) {
  write_tone(3000);
  write_tone(9000);
  const std::string tracks =
      R"("sound": [{"file": "3000.wav", "name": "low"}, {"file": "9000.wav", "name": "high"}])";
  const auto heard = [&](std::string_view keys, FrameNumber frame) {
    return picture(layer(meter, keys), frame, tracks).at(5, 5);
  };
  constexpr int level = 220;  // 0.05 times the window's 0.21 is -39.6 dB
  EXPECT_NEAR(heard("", 30).r, level, 1);
  EXPECT_NEAR(heard("", 30).g, level, 1);
  EXPECT_THAT(heard(R"("inputs": {"fft": "high", "wave": {"sound": "low"}})", 30),
              is_about(Pixel{0, level, 13, 255}));
  EXPECT_THAT(heard(R"("inputs": {"fft": "3000.wav", "wave": false})", 30),
              is_about(Pixel{level, 0, 0, 255}));
  EXPECT_THAT(heard("", 120), is_about(black));
  EXPECT_THAT(color_of(meter), is_about(black));
}

TEST_F(ShaderMedia, FootagePlaysOnTheShadersClockAndGoesRound) {
  run_ok(scratch,
         "ffmpeg -v error -f lavfi -i 'color=red:s=16x16:d=1[a];color=blue:s=16x16:d=1[b];[a][b]concat' -c:v "
         "png clip.mov");
  const std::vector<Image> frames = render_frames(
      loaded(layer(toy("texture(iChannel0, uv)"), R"("inputs": {"iChannel0": "clip.mov"})")), {30, 90, 150});
  EXPECT_LE(difference(frames[0].at(5, 5), red), 3);
  EXPECT_LE(difference(frames[1].at(5, 5), blue), 3);
  EXPECT_EQ(frames[2], frames[0]);
}

}  // namespace

}  // namespace fxreel::test
