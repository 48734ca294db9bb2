#include "support/golden_fixture.hpp"
#include "support/shader_fixture.hpp"

namespace fxreel::test {
namespace {

class WorkerProcess : public ShaderFixture {
 protected:
  static std::string looping_while(std::string_view condition) {
    return fmt::format(
        "void mainImage(out vec4 o, vec2 p) {{ while ({}) o = sin(o + p.xyxy) + cos(o * 1.1); }}", condition);
  }

  /// It never ends in a band that the coarse grid of trial pixels misses.
  const std::string slow = looping_while("p.y < iResolution.y * 0.02 && o.x < 9.0");

  /// The ids of the processes that a job has started.
  static constexpr std::string_view children = "cat /proc/$job/task/*/children";
};

TEST_F(WorkerProcess, DrawsAnySceneAsTheMainOneDoes) {
  for (const std::string name : {"scenes/titles.json", "scenes/cellar.json", "scenes/footage.json",
                                 "scenes/shapes.json", "scenes/ambient.json"}) {
    LoadedScene scene = load_file(project_path(name), {PixelSize{240, 160}});
    const std::vector<Image> usual = render_frames(scene, {30, 31, 90}, Quality::standard, plain_renderer());
    Scene isolated = *scene.scene;
    isolated.runs_shaders = true;
    scene.scene = std::make_shared<const Scene>(std::move(isolated));
    EXPECT_EQ(render_frames(scene, {30, 31, 90}, Quality::standard, plain_renderer()), usual) << name;
  }
}

TEST_F(WorkerProcess, AShaderThatNeverEndsIsNamedAndEarlierFramesStayWhole) {
  scratch.write("stuck.glsl", looping_while("iTime > 0.04"));
  EXPECT_TRUE(ends(run(scratch, "fxreel render stuck.glsl --size 64x36 --frames 0-9 -o out/"), 3,
                   "the shader stuck.glsl was stopped"));
  EXPECT_THAT(scratch.files("out"), testing::ElementsAre("00000.png", "00001.png", "00002.png"));
  EXPECT_EQ(scratch.read_image("out/00002.png").size(), (PixelSize{64, 36}));
}

TEST_F(WorkerProcess, OneThatPassesItsTimeLimitIsStoppedAndTheNextIsDrawn) {
  const LoadedScene stuck = loaded(layer(slow, R"("time_limit": 0.1)"), "", {PixelSize{2000, 1000}});
  EXPECT_THAT([&] { render(stuck); }, testing::ThrowsMessage<Failure>(testing::HasSubstr(
                                          R"(it.glsl was stopped, since one pass took more than 0.2 s)")));
  EXPECT_EQ(color_of(toy("vec4(1)")), white);
}

TEST_F(WorkerProcess, EndsWithItsParentHoweverThatEnds) {
  scratch.write("slow.glsl", slow);
  for (const auto& [signal, code] : {std::pair("TERM", 143), std::pair("KILL", 137)}) {
    const std::string script = fmt::format(R"sh(fxreel render slow.glsl --size 4000x4000 -o out.mp4 & job=$!
        until worker=$(for id in $({}); do grep -qs serve-as-worker /proc/$id/cmdline && echo $id; done) && [[ $worker ]]; do sleep 0.05; done
        sleep 0.5; kill -{} $job; code=0; wait $job || code=$?
        while grep -qs serve-as-worker /proc/$worker/cmdline; do sleep 0.05; done; exit $code)sh",
                                           children, signal);
    EXPECT_EQ(run(scratch, script).code, code);
  }
}

TEST_F(WorkerProcess, InABatchOneBadShaderFailsAlone) {
  scratch.write("fx/a_stuck.glsl", looping_while("iTime >= 0.0"));
  scratch.write("fx/b_broken.glsl", toy("nope"));
  scratch.write("fx/c_good.glsl", toy("vec4(uv, 0, 1)"));
  const Finished tested = run(scratch, "fxreel test fx --golden gold --update --size 64x36 --time 1");
  EXPECT_TRUE(ends(tested, 1, "a_stuck.glsl was stopped"));
  EXPECT_TRUE(ends(tested, 1, "b_broken.glsl:2:"));
  EXPECT_EQ(run(scratch, "fxreel test fx/c_good.glsl --golden gold --size 64x36 --time 1").code, 0);
  const Finished previewed = run(scratch, "fxreel preview fx -o gallery");
  EXPECT_TRUE(ends(previewed, 1, "a_stuck.glsl was stopped"));
  EXPECT_THAT(scratch.files("gallery"), testing::Contains(testing::ContainsRegex("c_good.*png")));
}

}  // namespace

}  // namespace fxreel::test
