// Damaged and short media, and names and contents that must not lead to another file.

#include <filesystem>

#include "media/footage/video_reader.hpp"
#include "support/clips.hpp"
#include "support/media_fixture.hpp"

namespace fxreel::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

class BadMedia : public MediaFixture {
 protected:
  void SetUp() override {
    ffmpeg(numbered(60) + signal("sin(2000*t)/2", 2) + std::string(h264) + "-movflags faststart a.mp4");
  }

  void halve(const std::string& name) const {
    const std::string bytes = scratch.read(name);
    scratch.write(name, bytes.substr(0, bytes.size() / 2 + 1));
  }
  std::string verdict_on_track(std::string_view file, std::string_view keys = R"("gain": 1)") const {
    return verdict_on("", fmt::format(R"("sound": [{{"file": "{}", {}}}])", file, keys));
  }
};

TEST_F(BadMedia, ANameIsOnlyEverALocalFile) {
  // From the scene's own folder, so that no path stands before the names.
  const std::vector<std::string> names{"take:1.mp4", "concat:a.mp4|a.mp4", "file:a.mp4", "shot%d.mp4",
                                       "prise é.MP4"};
  std::string layers = R"({"type": "group"})";
  for (const std::string& name : names)
    layers += fmt::format(R"(, {{"type": "video", "size": "frame", "file": "{}"}})", name);
  write_scene(layers);
  scratch.write("shot1.mp4", scratch.read("a.mp4"));
  const Finished missing = run(scratch, "fxreel validate scene.json");
  EXPECT_EQ(missing.code, 3);
  for (const std::string& name : names) {
    EXPECT_THAT(missing.err, HasSubstr(fmt::format("cannot read {}: No such file", name)));
    scratch.write(name, scratch.read("a.mp4"));
  }
  run_ok(scratch, "fxreel render scene.json --frames 20 -o out.png");
  EXPECT_EQ(number_of(scratch.read_image("out.png")), 20);
}

TEST_F(BadMedia, APlaylistIsNeverFollowed) {
  ffmpeg("-i a.mp4 -c copy -f hls list.m3u8");
  scratch.write("list.mp4", "ffconcat version 1.0\nfile a.mp4\n");
  for (const char* name : {"list.mp4", "list.m3u8"}) {
    EXPECT_THAT(verdict_on(video(name)), ContainsRegex("error: .*it is a playlist")) << name;
    EXPECT_THAT(verdict_on_track(name), ContainsRegex("error: .*sound.0..file: .*it is a playlist")) << name;
  }
}

TEST_F(BadMedia, WhatIsNoFootageIsNamed) {
  ffmpeg(
      "-i a.mp4 -vn sound.wav -an -c copy silent.mp4 -c:v copy -c:a wavpack odd.mkv -frames:v 1 still.png");
  scratch.write("empty.mp4", "");
  scratch.write("notes.mp4", "Record the boss fight again.\n");
  scratch.write("lfs.mp4", "version https://git-lfs.github.com/spec/v1\n");
  run_ok(scratch, "mkfifo pipe.mp4");
  EXPECT_THAT(verdict_on(video("empty.mp4")), HasSubstr("it is empty"));
  EXPECT_THAT(verdict_on(video("lfs.mp4")), HasSubstr("git lfs pull"));
  EXPECT_THAT(verdict_on(video("pipe.mp4")), HasSubstr("not a regular file"));
  EXPECT_THAT(verdict_on(video("notes.mp4")), HasSubstr("not a video or sound file"));
  EXPECT_THAT(verdict_on(video("still.png")), HasSubstr("still picture"));
  EXPECT_THAT(verdict_on(R"({"type": "image", "file": "a.mp4"})"), HasSubstr(R"(a "video" layer plays)"));
  EXPECT_THAT(verdict_on(video("sound.wav")), HasSubstr("sound.wav has no video"));
  EXPECT_THAT(verdict_on_track("silent.mp4"), HasSubstr("silent.mp4 has no sound"));
  EXPECT_THAT(verdict_on(video("odd.mkv")), HasSubstr("is wavpack, which is not supported"));
  EXPECT_EQ(verdict_on(video("odd.mkv", R"("sound": false)")), "");
}

TEST_F(BadMedia, AnEditorsWordsLeadToOurs) {
  EXPECT_THAT(verdict_on(video("a.mp4", R"("volume": 0.5)")),
              HasSubstr(R"(volume: unknown key; did you mean "gain"?)"));
  EXPECT_THAT(verdict_on_track("a.mp4", R"("start": 1)"),
              ContainsRegex("start: unknown key; choose .*offset"));
}

TEST_F(BadMedia, AFileThatIsCutShortPlaysOnlyWithATrim) {
  ffmpeg("-i a.mp4 -c copy a.mkv -c copy late_header.mp4 -vn a.wav -vn a.mp3 -vn a.flac");
  for (const char* name : {"a.mp4", "a.mkv", "late_header.mp4", "a.wav", "a.mp3", "a.flac"}) halve(name);
  const std::string message =
      R"(error: .*\.file: a\.[a-z34]+ is damaged or cut short at (0\.[5-9]|1\.[0-2]))";
  for (const char* name : {"a.mp4", "a.mkv"}) {
    EXPECT_THAT(verdict_on(video(name)), ContainsRegex(message));
    EXPECT_EQ(verdict_on(video(name, R"("trim": [0, 0.5], "hold": true)")), "");
    const std::shared_ptr<const MediaIndex> file = index(name);
    const FrameNumber last = std::ssize(file->video->times) - 1;
    EXPECT_EQ(number_of(VideoReader(file).frame(last)), last);
  }
  for (const char* name : {"a.wav", "a.mp3", "a.flac"})
    EXPECT_THAT(verdict_on_track(name), ContainsRegex(message));
  EXPECT_THAT(verdict_on(video("late_header.mp4")),
              ContainsRegex("error: .*late_header.mp4: it is damaged or cut short"));
}

TEST_F(BadMedia, ACutBetweenTwoPacketsIsFoundToo) {
  const std::vector<double> places = probe_numbers(scratch, "packet=pos", "a.mp4", "-select_streams v");
  scratch.write("a.mp4", scratch.read("a.mp4").substr(0, static_cast<std::size_t>(places.at(36))));
  EXPECT_THAT(verdict_on(video("a.mp4")), HasSubstr("a.mp4 is damaged or cut short at 1.1"));
}

TEST_F(BadMedia, ASoundThatWasWrittenToAPipeIsWhole) {
  ffmpeg("-i a.mp4 -t 1.01 -f wav - > piped.wav");
  EXPECT_EQ(verdict_on_track("piped.wav"), "");
}

TEST_F(BadMedia, DamageInAFrameEndsTheRenderWithItsTime) {
  ffmpeg(R"(-i a.mp4 -c copy -bsf:v 'noise=amount=if(eq(n\,36)\,40\,0)' noisy.mp4)");
  write_scene(video("noisy.mp4"));
  EXPECT_EQ(run(scratch, "fxreel render scene.json --frames 0-29,50-59 -o frames/").code, 0);
  const Finished finished = run(scratch, "fxreel render scene.json -o out.mp4");
  EXPECT_EQ(finished.code, 3);
  EXPECT_THAT(finished.err, HasSubstr("cannot read noisy.mp4: it is damaged at 1.200 s"));
  EXPECT_FALSE(std::filesystem::exists(scratch.path("out.mp4")));
}

TEST_F(BadMedia, ShortFootageIsReportedWithItsTime) {
  EXPECT_THAT(verdict_on(video("a.mp4", R"("trim": [1, 3])")),
              ContainsRegex("error: .*trim: a.mp4 ends at 2.000 s, so it does not reach 3 s"));
  EXPECT_THAT(verdict_on_track("a.mp4", R"("trim": 5)"), ContainsRegex("error: .*does not reach 5 s"));
  EXPECT_THAT(verdict_on(video("a.mp4", R"("trim": [1, 0.5])")),
              ContainsRegex("error: .*0.5 is not after 1"));
  EXPECT_THAT(verdict_on(video("a.mp4", R"("start": 1, "speed": 2)"), R"("duration": 3)"),
              ContainsRegex("warning: .*a.mp4 runs out at 2.000 s, and its last frame stays until 3.000 s"));
  for (const char* keys : {R"("end": 2)", R"("loop": true)", R"("hold": true)", R"("speed": 0.5)"})
    EXPECT_EQ(verdict_on(video("a.mp4", keys), R"("duration": 3)"), "") << keys;
}

}  // namespace
}  // namespace fxreel::test
