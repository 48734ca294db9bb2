// Jobs as a second front end would run them: in one process, with no command line.

#include <gmock/gmock.h>

#include <future>
#include <latch>

#include "job/encode_job.hpp"
#include "job/render_job.hpp"
#include "json/json.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {
namespace {

template <class Request>
void expect_kept_in_json(const Request& request) {
  const std::string text = to_json(request_value(request));
  EXPECT_EQ(read_request<Request>(json_value(text)), request) << text;
  EXPECT_EQ(to_json_line(request_value(Request())), "{}");
}

TEST(Requests, AreKeptWholeInJson) {
  const SceneOptions loading{{"ipad:portrait"}, PixelSize{3, 4}, {"steam"}, "t.json", "29.97", "7",
                             {"a.b=[1, 2]"},    {"v"},           true};
  const DrawOptions drawing{Quality::standard, Backend::osmesa, 1, true};
  const EncoderOptions encoding{VideoCodec::hevc, {"crf=3"}, 10};
  const FrameOptions choice{"0-9:2", 0.1, {2, 5}};
  expect_kept_in_json(RenderRequest{"s.json", "o/", loading, drawing, encoding, choice,
                                    SheetOptions{0, 3, true}, Rect{{-1.5, 2}, {9, 7}}, true, true, true});
  expect_kept_in_json(EncodeRequest{"f/", "a.mp4", "1", Quality::final, encoding, "s.json", true, loading});
  expect_kept_in_json(TestRequest{
      {"a"}, {"b"}, {"c"}, "g", "r", loading, drawing, choice, true, true, true, true, true, "p", "j"});
  expect_kept_in_json(PreviewRequest{{"a"}, "o", loading, drawing, {"seed=1,2"}, 0, true, false, true});
}

RenderResult run_job(
    const RenderRequest& request, const JobContext& context = {},
    const EventHandler& tell = [](const Event&) {}) {
  std::set<std::filesystem::path> read;
  return RenderJob(request, context).run(tell, read);
}

TEST(Jobs, TwoRunAtOnceWithTheirOwnPresetsAndOneIsStoppedAlone) {
  const Scratch scratch;
  for (const std::string color : {"red", "blue"})
    scratch.write(color + "/mine.json",
                  scene("", R"("canvas": [8, 8], "duration": 1, "background": ")" + color + '"'));
  std::stop_source stop;
  std::latch both_drawing(2);
  const auto start = [&](const std::string& color, const std::string& output, const std::stop_token& token) {
    return std::async(std::launch::async, [&, color, output, token] {
      return run_job({.scene = "mine", .output = scratch.path(output), .profile = true},
                     {.stop = token, .threads = 2, .preset_folders = {scratch.path(color)}},
                     [&](const Event& event) {
                       const auto* done = std::get_if<event::FrameDone>(&event);
                       if (done == nullptr || done->count != 5) return;
                       both_drawing.arrive_and_wait();
                       stop.request_stop();
                     });
    });
  };
  std::future<RenderResult> stopped = start("red", "stopped/clip.mkv", stop.get_token());
  const RenderResult finished = start("blue", "finished/", {}).get();
  EXPECT_THROW(stopped.get(), Stopped);
  EXPECT_THAT(scratch.files(), testing::Each(testing::Not(testing::StartsWith("stopped/"))));
  EXPECT_EQ(scratch.read_image("finished/00059.png"), Image({8, 8}, blue));
  EXPECT_GT(finished.outputs.at(0).profile->times().at("").at(Work::compress), 0);
}

TEST(Jobs, AnErrorNamesAFieldAsTheFrontEndSpellsIt) {
  const RenderRequest request{.scene = "motes", .output = "a.png", .choice = {.frames = "1", .time = 2}};
  const JobContext form{.spell = [](std::string_view field) { return "the box " + std::string(field); }};
  EXPECT_THAT(
      [&] { run_job(request, form); },
      testing::ThrowsMessage<Failure>(testing::StrEq("give the box frames or the box time, not both")));
}

TEST(FrameRecords, HoldTheRequestAndSurviveAPlainCopy) {
  const Scratch scratch;
  scratch.write("a/s.json",
                scene("", R"("canvas": [16, 16], "duration": 0.1, "sound": [{"file": "t.wav"}])"));
  run_ok(scratch,
         "ffmpeg -v error -f lavfi -i sine=d=0.1 a/t.wav; fxreel render a/s.json -o a/f/ --seed 7 --fps 30; "
         "cp -r a b; rm -r a");
  const Value record = json_value(scratch.read("b/f/.fxreel/00000.png.json"));
  EXPECT_EQ(read_request<RenderRequest>(*record.find("job")->find("request")),
            (RenderRequest{.scene = "../s.json", .loading = {.fps = "30", .seed = "7"}}));
  EXPECT_THAT(run_ok(scratch, "fxreel render b/s.json -o b/f/ --seed 7 --fps 30 --resume"),
              testing::HasSubstr("0 frames and 3 kept"));
  const EncodeResult clip = encode_frames({.folder = scratch.path("b/f"), .output = scratch.path("a.mkv")},
                                          {}, [](const Event&) {});
  EXPECT_EQ(clip.fps, (FrameRate{30, 1}));
  EXPECT_EQ(run_ok(scratch, "ffprobe -v error -show_entries stream=codec_type -of csv=p=0 a.mkv"),
            "video\naudio\n");
}

}  // namespace
}  // namespace fxreel::test
