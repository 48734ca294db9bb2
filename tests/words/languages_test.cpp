#include <gmock/gmock.h>
#include <bit>

#include "support/clips.hpp"
#include "support/sounds.hpp"

namespace fxreel::test {

namespace {

using testing::HasSubstr;
using testing::Not;

class Languages : public SoundFixture {
 protected:
  /// Words over a moving field, in the second of its three seconds.
  void write_trailer(std::string_view keys = R"("seed": 1)",
                     std::string_view text_keys = R"("size": 12)") const {
    scratch.write("words.csv", "\xEF\xBB\xBFkey;en;de\r\nhi;Hi;Hallo Welt\r\nvoice;low.wav;high.wav\r\n");
    scratch.write(
        "t.json",
        scene(fmt::format(R"({{"type": "points", "size": 6}},
        {{"type": "text", "name": "words", "text": "{{hi}}", "position": [48, 24], "start": 1, "end": 2, {}}})",
                          text_keys),
              fmt::format(R"("canvas": [96, 48], "fps": 30, "duration": 3, "strings": "words.csv", {})",
                          keys)));
  }
};

TEST_F(Languages, EachIsAVariantThatDrawsAsItsWordsWould) {
  write_trailer();
  run_ok(scratch, R"(fxreel render t.json -o '{variant}/' --each-variant all
      fxreel render t.json -o plain/ --set 'words.text=Hallo Welt')");
  for (const char* frame : {"00010.png", "00045.png", "00089.png"})
    EXPECT_EQ(scratch.read_image(fmt::format("de/{}", frame)),
              scratch.read_image(fmt::format("plain/{}", frame)));
  EXPECT_NE(scratch.read_image("en/00045.png"), scratch.read_image("de/00045.png"));
}

TEST_F(Languages, ClipsThatShareFramesPlayWholeWithTheirOwnVoices) {
  write_trailer(R"("sound": [{"file": "{voice}"}])");
  make_sound("low.wav", "0.1*sin(2000*t)", 3);
  make_sound("high.wav", "0.4*sin(2000*t)", 3);
  run_ok(scratch, R"(fxreel render t.json -o '{variant}.mp4' --each-variant en,de
      fxreel render t.json -o alone.mp4 --variant de
      ffmpeg -v warning -i de.mp4 -f null - 2> complaints.txt)");
  EXPECT_EQ(scratch.read("complaints.txt"), "");
  const std::vector<Image> spliced = decode_clip(scratch, "de.mp4", {96, 48});
  const std::vector<Image> alone = decode_clip(scratch, "alone.mp4", {96, 48});
  ASSERT_EQ(spliced.size(), 90);
  for (std::size_t i = 0; i < spliced.size(); ++i) EXPECT_LT(difference(spliced[i], alone[i]), 60) << i;
  std::vector<double> times = probe_numbers(scratch, "packet=pts_time", "de.mp4", "-select_streams v");
  std::ranges::sort(times);
  for (std::size_t i = 0; i < times.size(); ++i) EXPECT_NEAR(times[i], static_cast<double>(i) / 30, 1e-4);
  EXPECT_NEAR(SoundReading(decode_sound("de.mp4")).loudness - SoundReading(decode_sound("en.mp4")).loudness,
              12, 0.3);
}

TEST_F(Languages, AMissingTranslationIsALocatedErrorBeforeAnythingIsWritten) {
  write_trailer();
  scratch.write("words.csv", "key,en,de\n\nhi,Hi,\n");
  for (const char* command : {"render t.json -o '{variant}.mp4' --each-variant all", "validate t.json"}) {
    const Finished finished = run(scratch, fmt::format("fxreel {}", command));
    EXPECT_EQ(finished.code, 3);
    EXPECT_THAT(finished.err,
                testing::ContainsRegex(
                    R"(t.json:[0-9]+:[0-9]+: error: .*"hi" has no translation for de in words.csv:3)"));
  }
  EXPECT_THAT(scratch.files(), testing::ElementsAre("t.json", "words.csv"));
  EXPECT_EQ(run(scratch, "fxreel render t.json -o same.mp4 --each-variant en,de").code, 2);
}

TEST_F(Languages, ValidateReportsTextThatLeavesTheFrameUnlessItShrinks) {
  write_trailer(R"("seed": 1)", R"("size": 30)");
  const std::string warnings = run(scratch, "fxreel validate t.json").err;
  EXPECT_THAT(warnings, testing::ContainsRegex("warning: words: in .*de.*, the text leaves the frame"));
  EXPECT_EQ(std::ranges::count(warnings, '\n'), 1);

  write_trailer(R"("seed": 1)", R"("size": 30, "width": 80, "shrink": true)");
  EXPECT_THAT(run(scratch, "fxreel validate t.json").err, Not(HasSubstr("warning")));
  const int width = std::stoi(
      run_ok(scratch, R"(fxreel render t.json -o de.png --variant de --time 1.5 --set '*.count=0' --quiet
      convert de.png -trim -format %w info:)"));
  EXPECT_THAT(width, testing::AllOf(testing::Ge(74), testing::Le(80)));
}

TEST_F(Languages, CaptionsAreBurntInOrCarriedAsATrack) {
  scratch.write("de.srt", "1\r\n00:00:00,500 --> 00:00:01,000\r\nGrüß dich\r\n");
  write_trailer(R"("language": "de", "captions": {"file": "{language}.srt", "style": {"size": 12}})");
  run_ok(scratch,
         "fxreel render t.json -o burnt/ --frames 14,15,29,30 --set '*.count=0' --set words.visible=false");
  for (const int frame : {14, 15, 29, 30})
    EXPECT_EQ(light_in(scratch.read_image(fmt::format("burnt/{:05}.png", frame))) > 0,
              frame == 15 || frame == 29)
        << frame;
  for (const char* clip : {"t.mp4", "t.mkv", "t.webm"}) {
    EXPECT_THAT(
        run_ok(scratch,
               fmt::format(
                   "fxreel render t.json -o {0} --set captions.mode=track && ffmpeg -v error -i {0} -f srt -",
                   clip)),
        HasSubstr("00:00:00,500 --> 00:00:01,000\nGrüß dich"));
    EXPECT_THAT(probe_clip(scratch, "stream_tags=language", clip, "-select_streams s"),
                testing::ContainsRegex("deu|ger"));
  }
}

TEST_F(Languages, CaptionsThatNeverShowGetAWarning) {
  scratch.write("empty.srt", "");
  scratch.write("late.srt", "1\n01:00:00,500 --> 01:00:01,000\nLate\n");
  EXPECT_THAT(verdict_on("", R"("captions": "empty.srt")"),
              HasSubstr("warning: captions: the file holds none"));
  EXPECT_THAT(verdict_on("", R"("captions": "late.srt")"), HasSubstr("none of them falls within the scene"));
}

class Trailers : public SoundFixture {};

TEST_F(Trailers, AShotMayBeFootageOrAStill) {
  ffmpeg(numbered(30) + std::string(h264) + "take.mp4");
  scratch.write("card.png", Image({8, 6}, blue));
  const LoadedScene loaded = load_file(write_scene(
      "", R"("shots": [{"scene": "take.mp4", "from": 0.5}, {"scene": "card.png", "duration": 1}])"));
  EXPECT_NEAR(loaded.scene->settings.duration, 1.5, 1e-6);
  EXPECT_EQ(number_of(render(loaded, 4)), 19);
  EXPECT_EQ(render(loaded, 20).at(1, 1), blue);
}

TEST_F(Trailers, BeatsAreFoundAtAnyUsualTempoAndWrittenAsMarkers) {
  for (const double tempo : {84.0, 120.0, 137.0}) {
    make_sound("m.wav",
               fmt::format("gt(t,0.3)*exp(-18*mod(t-0.3,{0}))*(0.6*sin(400*mod(t-0.3,{0}))+0.3*(random(0)-0."
                           "5))+0.1*sin(2765*t)",
                           60 / tempo),
               14);
    const Value found = run(scratch, "fxreel beats m.wav --json").json();
    EXPECT_NEAR(*found.find("tempo")->number(), tempo, 0.2);
    EXPECT_NEAR(*found.find("markers")->find("beat11")->number(), 0.3 + 10 * 60 / tempo, 1.0 / 60) << tempo;
  }
  scratch.write("t.json", R"({"duration": 4, // mine
    "markers": {"logo": 3}, "sound": [{"file": "m.wav", "offset": 1, "end": 4}],
    "layers": [{"type": "points", "start": "beat3"}]})");
  run_ok(scratch, "fxreel beats m.wav --into t.json");
  EXPECT_THAT(scratch.read("t.json"), testing::AllOf(HasSubstr("// mine"), HasSubstr(R"("logo": 3)")));
  EXPECT_NEAR(*load_file(scratch.path("t.json")).scene->layers.front().keys.start, 1.3 + 2 * 60 / 137.0,
              1.0 / 60);
  make_sound("hum.wav", "0", 8);
  EXPECT_EQ(run(scratch, "fxreel beats hum.wav").code, 3);
}

TEST_F(Trailers, AStoryboardHasEachShotForEachVariant) {
  write_scene("", R"("variants": {"a": {}, "b": {"two.background": "blue"}},
      "shots": [{"scene": {"background": "red", "layers": []}, "duration": 1}, {"name": "two", "scene": {"background": "lime", "layers": []}, "duration": 1}])");
  run_ok(scratch, "fxreel storyboard scene.json -o board.png --each-variant a,b");
  const Image board = scratch.read_image("board.png");
  std::map<std::uint32_t, int> areas;
  const auto code = [](Pixel pixel) { return std::bit_cast<std::uint32_t>(pixel); };
  for (int y = 0; y < board.size().height; ++y) {
    for (int x = 0; x < board.size().width; ++x) ++areas[code(board.at(x, y))];
  }
  EXPECT_GE(areas[code(green)], 64 * 48);
  EXPECT_EQ(areas[code(blue)], areas[code(green)]);
  EXPECT_EQ(areas[code(red)], 2 * areas[code(green)]);
}

}  // namespace

}  // namespace fxreel::test
