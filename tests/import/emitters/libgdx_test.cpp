#include "base/text.hpp"
#include "import/emitters/emitter_fixture.hpp"
#include "import/emitters/libgdx_files.hpp"

// The answers are worked out from libGDX's ParticleEmitter, at 60 frames a second.

namespace fxreel::test::gdx {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Libgdx : public EmitterFixture {
 protected:
  Libgdx() { scratch.write("game/fx/dot.png", halves(red, green)); }

  std::string file(const std::string& text) const { return scratch.write("game/fx/fx.p", text); }
  std::vector<Particle> at(Seconds time, const Sections& changes) const {
    return Sample(load_file(file(emitter(changes))), time).particles("e");
  }
  /// About a thousand, after a second.
  std::vector<Particle> crowd(Sections changes) const {
    changes["Emission"] = fixed(1000);
    return at(1, changes);
  }
  Image picture(const Sections& changes, FrameNumber frame = 1) const {
    return picture_of(file(emitter(changes)), frame);
  }
};

TEST_F(Libgdx, OneParticleOpensAndTheRateFollows) {
  EXPECT_EQ(at(0.5, {}).size(), 1U);
  EXPECT_EQ(at(0.5, {{"Emission", fixed(100)}}).size(), 51U);
  EXPECT_EQ(at(1.5, {{"Emission", fixed(100)}}).size(), 102U);  // 61 frames, since its timer starts at -1 ms
  EXPECT_EQ(at(1.5, {{"Emission", fixed(100)}, {"Options", options("continuous")}}).size(), 151U);
  EXPECT_EQ(at(1.5, {{"Emission", fixed(100)}, {"Duration", lasting(0)}}).size(), 2U);
}

TEST_F(Libgdx, TimeIsCountedInWholeMilliseconds) {
  // 1000 / 55 is 18.2 ms, which becomes 19.
  EXPECT_EQ(at(1, {{"Emission", fixed(55.9)}}).size(), 1U + 1000 / 19);
}

TEST_F(Libgdx, ATimelineEndsWithTheDuration) {
  // In a duration of 0, the emission is at once the timeline's last.
  EXPECT_EQ(at(1, {{"Duration", lasting(0)}, {"Emission", scaled(0, {500, 500}, {0, 1})}}).size(), 9U);
}

TEST_F(Libgdx, CountsAndDelayHold) {
  EXPECT_EQ(at(0.5, {{"Count", "min: 7\nmax: 9\n"}}).size(), 7U);
  EXPECT_EQ(at(0.5, {{"Count", "min: 7\nmax: 9\n"}, {"Emission", fixed(100)}}).size(), 9U);
  EXPECT_EQ(at(0.45, {{"Delay", active(lasting(500))}}).size(), 0U);
  EXPECT_NEAR(at(0.75, {{"Delay", active(lasting(500))}}).at(0).age, 0.25, 1e-6);
}

TEST_F(Libgdx, AParticleIsGoneInTheFrameThatEndsItsLife) {
  EXPECT_EQ(at(29.0 / 60, {{"Life", fixed(500)}}).size(), 1U);
  EXPECT_EQ(at(0.5, {{"Life", fixed(500)}}).size(), 0U);
}

TEST_F(Libgdx, ALifeIsDrawnOnceARoundUnlessItIsIndependent) {
  const auto sizes_differ = [this](const std::string& independent) {
    const std::vector<Particle> all =
        at(0.5, {{"Count", "min: 2\nmax: 2\n"},
                 {"X Scale", scaled(0, {20, 20}, {1, 0})},
                 {"Life", scaled(0, {1000, 3000}) + "independent: " + independent + "\n"}});
    return all.at(0).size != all.at(1).size;
  };
  EXPECT_FALSE(sizes_differ("false"));
  EXPECT_TRUE(sizes_differ("true"));
}

TEST_F(Libgdx, WindAndGravityAreVelocitiesThatNeedAnActiveVelocity) {
  Sections changes{
      {"Wind", active(fixed(10))}, {"Gravity", active(fixed(-30))}, {"Angle", active(fixed(90))}};
  EXPECT_TRUE(is_near(at(1, changes).at(0).position, {}));
  changes["Velocity"] = active(fixed(100));
  EXPECT_TRUE(is_near(at(1, changes).at(0).position, {10, 70, 0}, 1e-3));
}

TEST_F(Libgdx, ATimelineIsReadAtTheEndOfEachFrame) {
  // The sum of 120 * (k / 120) / 60 for k from 1 to 60.
  EXPECT_NEAR(at(1, {{"Velocity", active(scaled(0, {120, 120}, {0, 1}))}}).at(0).position.x, 30.5, 1e-3);
}

TEST_F(Libgdx, ARelativeValueCountsFromItsLow) {
  EXPECT_NEAR(at(1, {{"X Scale", scaled(10, {30, 30}, {0, 1})}}).at(0).size, 20, 1e-3);
  EXPECT_NEAR(at(1, {{"X Scale", scaled(10, {30, 30}, {0, 1}, true)}}).at(0).size, 25, 1e-3);
  EXPECT_NEAR(at(1, {{"Transparency", scaled(0.2, {0.6, 0.6}, {0, 1}, true)}}).at(0).color.a, 0.4, 1e-3);
}

TEST_F(Libgdx, ALifeOffsetGivesAHeadStart) {
  const Particle particle =
      at(0.5, {{"Life Offset", active(fixed(1000))}, {"Velocity", active(fixed(100))}}).at(0);
  EXPECT_NEAR(particle.age, 1.5, 1e-3);
  EXPECT_NEAR(particle.position.x, 150, 1e-2);
}

TEST_F(Libgdx, ShapesHoldTheirBirths) {
  Sections changes{{"Spawn Width", fixed(80)}, {"Spawn Height", fixed(40)}, {"Spawn Shape", "shape: line\n"}};
  EXPECT_EQ(share_of(crowd(changes),
                     [](const Particle& p) {
                       return p.position.x >= 0 && std::abs(p.position.x - 2 * p.position.y) < 1e-6;
                     }),
            1);
  const auto reach = [](const Particle& p) { return length(Vec2{p.position.x / 40, p.position.y / 20}); };
  changes["Spawn Shape"] = "shape: square\n";
  EXPECT_NEAR(share_of(crowd(changes), [&](const Particle& p) { return reach(p) < 1; }), 0.785, 0.04);
  changes["Spawn Shape"] = "shape: ellipse\nedges: false\nside: top\n";
  EXPECT_NEAR(share_of(crowd(changes), [&](const Particle& p) { return reach(p) < 0.5; }), 0.25, 0.04);
  changes["Spawn Shape"] = "shape: ellipse\nedges: true\nside: top\n";
  EXPECT_EQ(share_of(crowd(changes),
                     [&](const Particle& p) { return std::abs(reach(p) - 1) < 1e-6 && p.position.y <= 0; }),
            1);
}

TEST_F(Libgdx, AnEdgeSendsParticlesOutwards) {
  const Sections changes{{"Spawn Width", fixed(80)},
                         {"Spawn Height", fixed(80)},
                         {"Spawn Shape", "shape: ellipse\nedges: true\nside: both\n"},
                         {"Velocity", active(fixed(100))},
                         {"Angle", active(fixed(45))}};
  EXPECT_EQ(
      share_of(crowd(changes),
               [](const Particle& p) { return std::abs(length(p.position) - 40 - 100 * p.age) < 0.01; }),
      1);
}

TEST_F(Libgdx, AnAlignedSpriteFollowsItsAngleUnlessOnlyThatHasATimeline) {
  Sections changes{
      {"Options", options("aligned")}, {"Velocity", active(fixed(0))}, {"Angle", active(fixed(90))}};
  EXPECT_EQ(pixel_at(picture(changes), 15, 25), green);
  changes["Angle"] = active(scaled(90, {90, 90}, {1, 1}));
  EXPECT_EQ(pixel_at(picture(changes), 15, 25), red);
}

TEST_F(Libgdx, AYScaleSetsTheHeight) {
  const Image image = picture({{"Y Scale", active(fixed(8))}});
  EXPECT_EQ(pixel_at(image, 15, 22), red);
  EXPECT_EQ(pixel_at(image, 15, 26), black);
}

TEST_F(Libgdx, AnimatedImagesPlayOverALife) {
  scratch.write("game/fx/blue.png", Image({20, 20}, blue));
  const Sections changes{{"Options", options("", "spriteMode: animated\n")},
                         {"Image Paths", "dot.png\nblue.png\n"}};
  EXPECT_EQ(pixel_at(picture(changes, 55), 15, 20), red);
  EXPECT_EQ(pixel_at(picture(changes, 65), 15, 20), blue);
}

TEST_F(Libgdx, APremultipliedImageIsNotMultipliedAgain) {
  scratch.write("game/fx/dot.png", Image({4, 4}, {128, 0, 0, 128}));
  EXPECT_NEAR(pixel_at(picture({}), 20, 20).r, 64, 1);
  EXPECT_NEAR(pixel_at(picture({{"Options", options("additive", "premultipliedAlpha: true\n")}}), 20, 20).r,
              128, 1);
}

TEST_F(Libgdx, ImagesAreFoundFromTheirAuthorsPaths) {
  EXPECT_EQ(pixel_at(picture({{"Image Paths", "C:\\Users\\Ann\\My Art\\DOT.png\n"}}), 15, 20), red);
  scratch.write("game/art/far.png", Image({4, 4}, blue));
  EXPECT_EQ(pixel_at(picture({{"Image Paths", "/E:/work/art/far.png\n"}}), 15, 20), blue);
  scratch.write("assets/a/b/deep.png", Image({4, 4}, green));
  EXPECT_EQ(pixel_at(picture_of(scratch.write("assets/c/d/fx.p", emitter({{"Image Paths", "deep.png\n"}}))),
                     15, 20),
            green);
  EXPECT_THAT(complaints_about(file(emitter({{"Image Paths", "gone.png\n"}})), 0),
              AllOf(HasSubstr("gone.png"), HasSubstr("soft disc")));
}

TEST_F(Libgdx, BothLayoutsOfAtlasGiveARegionAsItWasBeforePacking) {
  // Turned counter-clockwise, a picture's left half lies at the bottom.
  Image page({16, 24}, white);
  for (int y = 2; y < 22; ++y) std::ranges::fill(page.row(y).subspan(3, 10), y < 12 ? blue : red);
  scratch.write("game/page.png", page);
  for (const char* region :
       {"spark\n  rotate: true\n  xy: 3, 2\n  size: 20, 10\n  orig: 20, 20\n  offset: 0, 10\n  index: -1\n",
        "fx/spark\nbounds:3,2,20,10\noffsets:0,10,20,20\nrotate:90\n"}) {
    scratch.write("game/all.atlas",
                  fmt::format("\npage.png\nsize: 16, 24\nfilter: Linear, Linear\n{}", region));
    const Image image = picture({{"Image Paths", "D:/raw/spark.png\n"}});
    EXPECT_EQ(pixel_at(image, 15, 25), red);
    EXPECT_EQ(pixel_at(image, 25, 25), blue);
    EXPECT_EQ(pixel_at(image, 15, 15), black);
  }
  expect_import_to_match(scratch.path("game/fx/fx.p"));
  scratch.write("game/all.atlas", "page.png\nspark\nbounds:10,0,20,10\n");
  EXPECT_THAT(complaints_about(scratch.path("game/fx/fx.p"), 3),
              HasSubstr("all.atlas:2:1: error: the region \"spark\" does not lie"));
}

TEST_F(Libgdx, OldLayoutsAndOtherLineEndingsReadAlike) {
  const std::string text = emitter({{"Emission", fixed(50)}}) + "\n" + emitter({{"X Scale", fixed(5)}});
  const Image expected = picture_of(file(text));
  const std::string old =
      replace_all(replace_all(replace_all(text, "X Scale", "Scale"), "- Y Scale - \nactive: false\n", ""),
                  "Paths", "Path");
  for (const std::string& variant : {old, "\xEF\xBB\xBF" + replace_all(text, "\n", "\r\n"),
                                     replace_all(text, "\n", "\n\n"), replace_all(text, "\n\n\n", "\n")}) {
    EXPECT_EQ(picture_of(file(variant)), expected);
    EXPECT_EQ(Sample(load_file(file(variant)), 0.5).particles("e_2").at(0).size, 5);
  }
  EXPECT_EQ(
      Sample(load_file(file(emitter({}, "") + "\n" + emitter({}, ""))), 0.5).particles("emitter_2").size(),
      1U);
}

TEST_F(Libgdx, DamageIsNamedWithItsLine) {
  EXPECT_THAT(complaints_about(file(emitter({{"Duration", "lowMin: 1,5\nlowMax: 2\n"}})), 3),
              HasSubstr("fx.p:5:1: error: Duration, lowMin: expected a number"));
  const std::string whole = emitter();
  EXPECT_THAT(complaints_about(file(whole.substr(0, whole.find("- Wind"))), 3), HasSubstr("cut short"));
  scratch.write("game/fx/dot.png", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n");
  EXPECT_THAT(complaints_about(file(whole), 3), HasSubstr("Git LFS pointer"));
}

TEST_F(Libgdx, ASearchPassesOverOtherFilesAndAGoldenNamesTheProperty) {
  file(emitter());
  scratch.write("game/hello.p", "program Hello;\nbegin\nend.\n");
  scratch.write("game/small.p", "\x80\x04\x95 pickled");
  std::filesystem::resize_file(scratch.write("game/large.p", "\x80\x04"), limits::scene_file_bytes + 1);
  run_ok(scratch, "fxreel test game --golden gold --update");
  file(emitter({{"X Scale", scaled(0, {12, 20})}}));
  const Finished finished = run(scratch, "fxreel test game --golden gold");
  EXPECT_THAT(finished.out + finished.err,
              AllOf(HasSubstr("e: X Scale/highMin changed from 20 to 12"), Not(HasSubstr("hello"))));
}

}  // namespace
}  // namespace fxreel::test::gdx
