// Healthy files that look damaged, files that are, and files that change while they are read.

#include <algorithm>
#include <filesystem>

#include "base/failure.hpp"
#include "media/footage/sound_reader.hpp"
#include "media/footage/video_reader.hpp"
#include "support/clips.hpp"
#include "support/media_fixture.hpp"

namespace fxreel::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class FootageFiles : public MediaFixture {
 protected:
  static constexpr std::string_view click = "0.8*exp(-pow((mod(t,0.4)-0.2)*4000,2))";

  void join(const std::string& name, const std::vector<std::string>& parts) const {
    std::string bytes;
    for (const std::string& part : parts) bytes += scratch.read(part);
    scratch.write(name, bytes);
  }

  void shorten(const std::string& name, std::size_t bytes) const {
    std::filesystem::resize_file(scratch.path(name), std::filesystem::file_size(scratch.path(name)) - bytes);
  }

  std::vector<StereoSample> sound_of(const std::string& name, Seconds length) const {
    std::vector<StereoSample> samples(static_cast<std::size_t>(length * sound_rate));
    open_sound({index(name), {0}})->read(0, samples);
    return samples;
  }

  /// 36 numbered frames at a steady rate, the same in any order.
  void expect_all_frames(const std::string& name) const {
    SCOPED_TRACE(name);
    const std::shared_ptr<const MediaIndex> file = index(name);
    EXPECT_FALSE(file->is_damaged);
    ASSERT_EQ(file->video->times.size(), 36);
    VideoReader reader(file);
    std::vector<Image> frames;
    for (FrameNumber n = 0; n < 36; ++n) {
      frames.push_back(reader.frame(n));
      EXPECT_EQ(number_of(frames.back()), n);
      EXPECT_NEAR(file->video->times[static_cast<std::size_t>(n)], static_cast<double>(n) / 30, 0.002);
    }
    for (const FrameNumber n : {25, 12, 35, 11, 24})
      EXPECT_EQ(VideoReader(file).frame(n), frames[static_cast<std::size_t>(n)]) << n;
  }

  void expect_clicks_in_step(const std::string& name) const {
    const std::vector<StereoSample> samples = sound_of(name, 1.2);
    for (const std::ptrdiff_t start : {0, 19'200, 38'400}) {
      const auto first = samples.begin() + start;
      EXPECT_NEAR(static_cast<double>(
                      std::ranges::max_element(first, first + 19'200, {}, &StereoSample::left) - first),
                  9600, 96)
          << name << start;
    }
  }

  /// Three recordings of 0.4 s, each with the options that `{0}` numbers.
  void make_parts(std::string_view options) const {
    std::string outputs;
    for (int i = 0; i < 3; ++i) {
      outputs += fmt::format("-vf trim=start_frame={}:end_frame={},setpts=PTS-STARTPTS {}", 12 * i,
                             12 * i + 12, h264) +
                 fmt::format(fmt::runtime(options), i) + ' ';
    }
    ffmpeg(numbered(36) + signal(click, 0.4) + outputs);
  }
};

TEST_F(FootageFiles, SegmentsWhoseCountersRestartPlayWhole) {
  ffmpeg(numbered(36) + signal(click, 1.2) + std::string(h264) + "-f segment -segment_time 0.35 %d.ts");
  join("all.ts", {"0.ts", "1.ts", "2.ts"});
  expect_all_frames("all.ts");
  expect_clicks_in_step("all.ts");
  EXPECT_THAT(load_file(write_scene(video("all.ts"))).corrections, testing::IsEmpty());
}

TEST_F(FootageFiles, RecordingsWithTheirOwnClocksFollowOneAnother) {
  for (const std::string_view options : {"{0}.ts", "-output_ts_offset {0}00 {0}.ts"}) {
    SCOPED_TRACE(options);
    make_parts(options);
    join("all.ts", {"0.ts", "1.ts", "2.ts"});
    expect_all_frames("all.ts");
    expect_clicks_in_step("all.ts");
    EXPECT_THAT(load_file(write_scene(video("all.ts"))).corrections, testing::ElementsAre("footage-joined"));
  }
  make_parts("{0}.mkv");
  join("two.mkv", {"0.mkv", "1.mkv"});
  EXPECT_EQ(number_of(VideoReader(index("two.mkv")).frame(23)), 23);
  VideoReader reader(index("all.ts"));
  reader.frame(30);
  EXPECT_LE(reader.work().packets, 12);
}

TEST_F(FootageFiles, JoinedTheoraFilesFollowOneAnother) {
  if (!ffmpeg_has("libtheora")) GTEST_SKIP() << "this ffmpeg cannot write Theora";
  make_parts("-an -c:v libtheora -q:v 10 {0}.ogv");
  join("two.ogv", {"0.ogv", "1.ogv"});
  EXPECT_EQ(number_of(VideoReader(index("two.ogv")).frame(23)), 23);
}

TEST_F(FootageFiles, OneStampThatStepsBackMovesNothingElse) {
  ffmpeg(numbered(36) + "-c:v ffv1 -g 1 -write_crc32 0 -cluster_size_limit 1 a.mkv");
  // A block starts with its track, and then its time within the cluster.
  const auto place = static_cast<std::size_t>(probe_numbers(scratch, "packet=pos", "a.mkv").at(5));
  std::string bytes = scratch.read("a.mkv");
  ASSERT_EQ(bytes.substr(place, 3), std::string("\x81\0\0", 3));
  bytes.replace(place + 1, 2, "\xFF\x9C");  // 100 ms back
  scratch.write("a.mkv", bytes);
  expect_all_frames("a.mkv");
}

TEST_F(FootageFiles, JoinedSoundFilesPlayWhole) {
  ffmpeg(signal("sin(2000*t)/2", 0.5) + "-metadata comment=" + std::string(3000, 'x') +
         " a.mp3 a.ogg a.opus a.aac ba.ogg ba.opus");
  for (const std::string name : {"a.mp3", "a.ogg", "a.opus", "a.aac"}) {
    // Each link of an Ogg chain has its own serial number.
    join("two" + name, {name, name.starts_with("a.o") ? 'b' + name : name});
    EXPECT_FALSE(index("two" + name)->is_damaged) << name;
    EXPECT_NEAR(index("two" + name)->sounds.at(0).length, 1.05, 0.1) << name;
    const std::vector<StereoSample> samples = sound_of("two" + name, 0.95);
    EXPECT_NEAR(std::ranges::max(std::span(samples).last(500), {}, &StereoSample::left).left, 0.5, 0.1)
        << name;
  }
}

TEST_F(FootageFiles, SoundThatWasWrittenToAPipeIsWhole) {
  ffmpeg(signal("0.25", 0.51) + "a.wav a.aiff");
  std::string aiff = scratch.read("a.aiff");
  scratch.write("piped.aiff",
                aiff.replace(aiff.find("SSND") + 4, 4, std::string("\x7F\0\0\x08", 4)));  // as SoX does
  ffmpeg("-i a.wav -f caf - > piped.caf");
  for (const std::string_view length : {std::string_view("\0\0\0\0", 4),
                                        {"\0\xF0\xFF\x7F", 4},
                                        {"\0\0\0\x80", 4},
                                        {"\xFF\xFF\xFF\x7F"},
                                        {"\xFC\xEF\xFF\x7F"},
                                        {"\xFF\xFF\xFF\xFF"}}) {
    std::string bytes = scratch.read("a.wav");
    scratch.write("piped.wav", bytes.replace(bytes.find("data") + 4, 4, length).replace(4, 4, length));
    EXPECT_FALSE(index("piped.wav")->is_damaged);
    EXPECT_NEAR(index("piped.wav")->sounds.at(0).length, 0.51, 1e-4);
    EXPECT_EQ(sound_of("piped.wav", 0.5).back().left, 0.25);
  }
  for (const char* name : {"piped.aiff", "piped.caf"}) EXPECT_FALSE(index(name)->is_damaged) << name;
}

TEST_F(FootageFiles, SamplesThatAreCutShortAreFoundInEveryContainer) {
  ffmpeg(signal("0.25", 0.512) + "a.wav a.aiff a.w64 a.caf -rf64 always big.wav");
  for (const char* name : {"a.wav", "a.aiff", "a.w64", "a.caf", "big.wav"}) {
    EXPECT_FALSE(index(name)->is_damaged) << name;
    shorten(name, 4096);  // between two packets
    EXPECT_TRUE(index(name)->is_damaged) << name;
  }
}

TEST_F(FootageFiles, ATransportStreamMayBePaddedButNotCut) {
  ffmpeg(numbered(36) + std::string(h264) + "a.ts " + std::string(h264) + "a.m2ts");
  for (const std::string name : {"a.ts", "a.m2ts"}) {
    scratch.write("padded" + name, scratch.read(name) + std::string(100, '\0'));
    expect_all_frames(name);
    expect_all_frames("padded" + name);
    shorten(name, std::filesystem::file_size(scratch.path(name)) / 188 / 2 * 188 + 50);
    const std::shared_ptr<const MediaIndex> cut = index(name);
    EXPECT_TRUE(cut->is_damaged) << name;
    const FrameNumber last = std::ssize(cut->video->times) - 1;
    EXPECT_EQ(number_of(VideoReader(cut).frame(last)), last) << name;
  }
}

TEST_F(FootageFiles, MatroskaIsJudgedByItsFrames) {
  ffmpeg(numbered(36) + std::string(h264) + "-cluster_size_limit 500 a.mkv " + std::string(h264) +
         "-f matroska - > live.mkv");
  const std::string whole = scratch.read("a.mkv");
  scratch.write("padded.mkv", whole + std::string(100, '\0'));
  scratch.write("no_cues.mkv", whole.substr(0, whole.size() - 10));
  for (const char* name : {"live.mkv", "padded.mkv", "no_cues.mkv"}) expect_all_frames(name);

  shorten("live.mkv", 10);
  scratch.write("cut.mkv", whole.substr(0, whole.rfind("\x1F\x43\xB6\x75")));  // before the last cluster
  scratch.write("hole.mkv", std::string(whole).replace(whole.size() / 2, 1500, 1500, '\0'));
  for (const char* name : {"live.mkv", "cut.mkv", "hole.mkv"}) EXPECT_TRUE(index(name)->is_damaged) << name;
}

TEST_F(FootageFiles, NothingIsReadFromAFileThatHasChanged) {
  // The two have one size, and so has each of their packets.
  for (const std::string_view name : {"red", "blue"}) {
    ffmpeg(fmt::format("-f lavfi -i color={0}:s=64x48:r=30:d=2 {1} -c:v rawvideo -c:a pcm_s16le {0}.avi",
                       name, signal(name == "red" ? "0.25" : "0.5", 2)));
  }
  const auto tells_of_it =
      ThrowsMessage<Failure>(HasSubstr("a.avi: it has changed since the scene was loaded"));
  for (const char* change :
       {"dd if=blue.avi of=a.avi conv=notrunc && touch -r red.avi a.avi",
        "cp blue.avi new.avi && mv new.avi a.avi", "truncate -s 9000 a.avi", "rm a.avi"}) {
    SCOPED_TRACE(change);
    run_ok(scratch, "cp -p red.avi a.avi");
    const std::shared_ptr<const MediaIndex> file = index("a.avi");
    VideoReader reader(file);
    reader.frame(0);
    const std::unique_ptr<SoundFeed> sound = open_sound({file, {0}});
    std::vector<StereoSample> samples(100);
    sound->read(0, samples);
    run_ok(scratch, change);
    EXPECT_THAT([&] { reader.frame(50); }, tells_of_it);
    EXPECT_THAT([&] { sound->read(90'000, samples); }, tells_of_it);
    EXPECT_THROW(VideoReader(file).frame(0), Failure);
  }
}

TEST_F(FootageFiles, AChangeBetweenHashingAndIndexingIsFound) {
  ffmpeg(signal("0.25", 0.1) + "a.wav");
  const FileVersion hashed = version_of_file(scratch.path("a.wav"));
  ffmpeg(signal("0.5", 0.1) + "a.wav");
  EXPECT_THAT([&] { index_media(scratch.path("a.wav"), hashed); },
              ThrowsMessage<Failure>(HasSubstr("has changed")));
}

TEST_F(FootageFiles, ANewDateOrAnEqualCopyDoesNoHarm) {
  ffmpeg(numbered(60) + "-c:v rawvideo a.avi");
  VideoReader reader(index("a.avi"));
  reader.frame(0);
  run_ok(scratch, "touch a.avi && ln a.avi link.avi");
  EXPECT_EQ(number_of(reader.frame(30)), 30);
  run_ok(scratch, "cp a.avi new.avi && mv new.avi a.avi");
  EXPECT_EQ(number_of(reader.frame(59)), 59);
}

}  // namespace
}  // namespace fxreel::test
