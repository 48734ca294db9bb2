#include <fmt/format.h>
#include <malloc.h>

#include <numeric>

#include "support/media_fixture.hpp"
#include "view/picture_of.hpp"
#include "world/footage_decoders.hpp"

namespace fxreel::test {
namespace {

using testing::ElementsAre;

class VideoLayer : public MediaFixture {
 protected:
  void make_clip() const { ffmpeg(numbered(40) + std::string(h264) + "a.mp4"); }

  /// The numbers of the footage's frames that some frames of the output show.
  static std::vector<FrameNumber> shown(const std::string& scene_file,
                                        const std::vector<FrameNumber>& frames) {
    std::vector<FrameNumber> numbers;
    for (const Image& image : render_frames(load_file(scene_file), frames))
      numbers.push_back(number_of(image));
    return numbers;
  }
  std::vector<FrameNumber> shown_with(std::string_view keys, const std::vector<FrameNumber>& frames) const {
    return shown(write_scene(video("a.mp4", keys)), frames);
  }
};

TEST_F(VideoLayer, TrimsLoopsAndChangesSpeed) {
  make_clip();
  EXPECT_THAT(shown_with(R"("trim": 0.5)", {0, 1, 24, 59}), ElementsAre(15, 16, 39, 39));
  EXPECT_THAT(shown_with(R"("trim": [0.1, 0.3])", {0, 5, 6, 30}), ElementsAre(3, 8, 8, 8));
  EXPECT_THAT(shown_with(R"("trim": [0.1, 0.3], "loop": true)", {5, 6, 7, 59}), ElementsAre(8, 3, 4, 8));
  EXPECT_THAT(shown_with(R"("speed": 0.5)", {0, 1, 2, 3, 59}), ElementsAre(0, 0, 1, 1, 29));
  EXPECT_THAT(shown_with(R"("speed": 3, "loop": true)", {1, 13, 14}), ElementsAre(3, 39, 2));
  EXPECT_THAT(shown_with(R"("speed": 0, "trim": 1)", {0, 59}), ElementsAre(30, 30));
  // The speed rises as 2t, so the footage has got to t².
  EXPECT_THAT(shown_with(R"("speed": {"keys": [{"t": 0, "value": 0}, {"t": 1, "value": 2}]})", {15, 30, 31}),
              ElementsAre(7, 30, 32));
}

TEST_F(VideoLayer, StartsWhenItAppearsAndItsClockHasReachedZero) {
  make_clip();
  EXPECT_THAT(shown_with(R"("start": 1)", {30, 35}), ElementsAre(0, 5));
  EXPECT_THAT(shown_with(R"("start": 1, "time_offset": 1)", {30, 35}), ElementsAre(0, 5));
  EXPECT_THAT(shown_with(R"("time_offset": 1)", {10, 35}), ElementsAre(0, 5));
  EXPECT_THAT(shown_with(R"("time_offset": -1)", {0, 5}), ElementsAre(30, 35));
  EXPECT_THAT(shown(write_scene(video("a.mp4"), R"("time_scale": 0.25)"), {3, 4, 40}), ElementsAre(0, 1, 10));
}

TEST_F(VideoLayer, ShowsEachFrameOfAVariableRateUntilTheNext) {
  // Frame n comes at n² / 30 s.
  const std::string uneven = "-vf setpts=N*N -fps_mode passthrough " + std::string(h264);
  ffmpeg(numbered(8) + uneven + "a.mp4 " + uneven + "a.mkv");
  for (const char* name : {"a.mp4", "a.mkv"}) {
    EXPECT_THAT(shown(write_scene(video(name)), {0, 1, 3, 4, 8, 9, 24, 25, 48, 49}),
                ElementsAre(0, 1, 1, 2, 2, 3, 4, 5, 6, 7));
  }
}

TEST_F(VideoLayer, StaysOnTheFrameAfterAThousandLaps) {
  ffmpeg(numbered(20, "30000/1001") + "-c:v ffv1 a.mkv");
  scratch.write("s.json", scene(video("a.mkv", R"("loop": true)"),
                                R"("canvas": [64, 48], "fps": 29.97, "duration": 700)"));
  EXPECT_THAT(shown(scratch.path("s.json"), {19'999, 20'000, 20'001, 20'002}), ElementsAre(19, 0, 1, 2));
}

TEST_F(VideoLayer, AFrameIsTheSameWhateverCameBeforeIt) {
  make_clip();
  const LoadedScene loaded = load_file(write_scene(video("a.mp4", R"("speed": 2.5, "loop": true)")));
  for (const Quality quality : {Quality::standard, Quality::final}) {
    const std::vector<Image> all = render_frames(loaded, {9, 10, 11, 12, 13, 14, 15, 16}, quality);
    EXPECT_THAT(render_frames(loaded, {15, 10, 16, 13}, quality),
                ElementsAre(all[6], all[1], all[7], all[4]));
  }
}

TEST_F(VideoLayer, APhonesRotationAndMirroringAreUndoneAsFfmpegDoes) {
  ffmpeg(numbered(1) + "-c:v png a.mov");
  const std::vector<std::array<int, 4>> matrices{{0, 1, -1, 0}, {-1, 0, 0, -1}, {0, -1, 1, 0}, {-1, 0, 0, 1},
                                                 {1, 0, 0, -1}, {0, 1, 1, 0},   {0, -1, -1, 0}};
  std::string inputs;
  std::string outputs;
  for (std::size_t i = 0; i < matrices.size(); ++i) {
    // The track's header holds three rows of big-endian 16.16 numbers.
    std::string bytes = scratch.read("a.mov");
    for (std::size_t cell = 0; cell < 4; ++cell) {
      const std::size_t at = bytes.find("tkhd") + 44 + 12 * (cell / 2) + 4 * (cell % 2);
      bytes[at] = static_cast<char>(matrices[i].at(cell) < 0 ? -1 : 0);
      bytes[at + 1] = static_cast<char>(matrices[i].at(cell));
    }
    inputs += fmt::format("-i {} ", scratch.write(fmt::format("{}.mov", i), bytes));
    outputs += fmt::format("-map {0} {0}.png ", i);
  }
  ffmpeg(inputs + outputs);
  for (std::size_t i = 0; i < matrices.size(); ++i) {
    const Image expected = scratch.read_image(fmt::format("{}.png", i));
    ASSERT_EQ(expected.width(), matrices[i][0] != 0 ? 64 : 48);
    scratch.write("s.json", scene(fmt::format(R"({{"type": "video", "file": "{}.mov", "pin": "center"}})", i),
                                  fmt::format(R"("canvas": [{}, {}])", expected.width(), expected.height())));
    EXPECT_EQ(render(load_file(scratch.path("s.json"))), expected) << i;
  }
}

TEST_F(VideoLayer, WidePixelsWidenItsBoxAndMoveItsChildren) {
  ffmpeg(numbered(1) + "-vf setsar=2 -c:v libx264 a.mp4");
  const LoadedScene loaded = load_file(write_scene(R"({"type": "video", "name": "v", "file": "a.mp4",
      "children": [{"type": "group", "name": "spot", "position": ["75%", "100%"]}]})"));
  const Sample sample(loaded, 0);
  EXPECT_EQ(sample.moment("v").box.size(), (Vec2{128, 48}));
  EXPECT_EQ(sample.moment("spot").pose.origin.xy(), (Vec2{32, 24}));
}

TEST_F(VideoLayer, KeepsItsAlpha) {
  ffmpeg(
      "-f lavfi -i color=red@0.5:s=64x48:d=0.2,format=rgba -c:v libvpx-vp9 -pix_fmt yuva420p a.webm "
      "-c:v prores_ks -profile:v 4444 -pix_fmt yuva444p10le a.mov -c:v qtrle b.mov");
  for (const char* name : {"a.webm", "a.mov", "b.mov"}) {
    const Image image = render(load_file(write_scene(video(name), R"("background": "blue")")), 3);
    EXPECT_LE(difference(image.at(30, 20), {127, 0, 128, 255}), 2) << name;
  }
}

TEST_F(VideoLayer, ShrinksWithoutShimmerAndWithoutMipmaps) {
  ffmpeg("-f lavfi -i \"nullsrc=s=320x240,format=gray,geq=lum='255*mod(X+Y,2)'\" -frames:v 1 -c:v png a.mov");
  const LoadedScene loaded = load_file(write_scene(video("a.mov")));
  EXPECT_LE(difference(render(loaded), Image({64, 48}, {128, 128, 128, 255})), 1);
  const Picture picture = picture_of(Sample(loaded, 0).world(), 0, {64, 48});
  const Input input = std::get<Primitives>(picture.nodes.at(0).content).paint.inputs.at(0);
  EXPECT_EQ(input.sampling, Sampling::linear);
  EXPECT_EQ(std::get<std::shared_ptr<const Texture>>(input.source)->image.size(), (PixelSize{80, 60}));
}

TEST_F(VideoLayer, GridsAndLightsTreatItAsAnImage) {
  ffmpeg(numbered(1) + "-c:v png a.mov still.png");
  const auto frame_with = [this](std::string_view keys) {
    return render(
        load_file(write_scene(fmt::format(R"({{{}, "size": "frame", "effects": [{{"type": "waves"}}]}},
        {{"type": "darkness"}}, {{"type": "light", "radius": 40, "position": [20, 20]}})",
                                          keys))),
        7);
  };
  EXPECT_EQ(frame_with(R"("type": "video", "file": "a.mov")"),
            frame_with(R"("type": "image", "file": "still.png")"));
}

TEST_F(VideoLayer, OnlyLayersThatShowKeepADecoder) {
  make_clip();
  std::string layers = video("a.mp4");
  for (int i = 0; i < 10; ++i)
    layers += fmt::format(R"(, {{"type": "video", "file": "a.mp4", "start": {}, "end": {}}})", i * 0.1,
                          i * 0.1 + 0.1);
  const LoadedScene loaded = load_file(write_scene(layers));
  World world(loaded.scene, loaded.stage);
  for (int frame = 0; frame < 30; ++frame) picture_of(world, world.seek({frame / 30.0}), {64, 48});
  EXPECT_EQ(world.footage().open_count(), 2);
}

TEST_F(VideoLayer, FramesThatHaveBeenShownAreLetGo) {
  ffmpeg("-f lavfi -i testsrc2=s=320x240:r=30:d=5 -c:v libx264 -preset ultrafast a.mp4");
  const LoadedScene loaded =
      load_file(write_scene(video("a.mp4", R"("filter": "nearest")"), R"("duration": 5)"));
  const auto megabytes_after = [&loaded](FrameNumber first, std::size_t count) {
    std::vector<FrameNumber> frames(count);
    std::iota(frames.begin(), frames.end(), first);
    render_frames(loaded, frames);
    return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd) / 1e6;
  };
  const double before = megabytes_after(0, 20);
  EXPECT_LT(megabytes_after(20, 130) - before, 10);  // the frames are 40 MB
}

TEST_F(VideoLayer, InALoopItPlaysAWholeNumberOfTimes) {
  make_clip();
  const auto loop_of = [this](std::string_view keys) {
    SceneRequest request{.name = write_scene(video("a.mp4", keys), R"("duration": 1)")};
    request.loop = true;
    Assets assets;
    return load_scene(request, assets);
  };
  const LoadedScene fitted = loop_of(R"("trim": [0, 0.4], "speed": 1.1, "loop": true)");
  EXPECT_EQ(fitted.loop->changes.at(0).message, "1.1 becomes 1.2");
  EXPECT_EQ(number_of(render(fitted, 29)), 10);
  EXPECT_THAT(loop_of(R"("trim": [0, 1])").loop->obstacles, testing::IsEmpty());
  EXPECT_THAT(loop_of(R"("trim": 0)").loop->obstacles.at(0).message,
              testing::HasSubstr("1 s of its 1.333 s"));
}

TEST_F(VideoLayer, InspectTellsItsFrame) {
  make_clip();
  write_scene(video("a.mp4", R"("trim": 0.5, "hold": true)"));
  const Value state = run(scratch, "fxreel inspect scene.json --time 0.51").json();
  EXPECT_EQ(*state.find("layers")->find("v")->find("frame"), Value(30));
  EXPECT_EQ(*state.find("layers")->find("v")->find("file_time"), Value(1));
}

}  // namespace
}  // namespace fxreel::test
