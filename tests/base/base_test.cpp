#include <gmock/gmock.h>

#include <cmath>

#include "base/color.hpp"
#include "base/cores.hpp"
#include "base/files.hpp"
#include "base/frame_rate.hpp"
#include "base/maths.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "base/transform.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {
namespace {

TEST(Maths, AgreesWithTheCLibrary) {
  for (int i = -2000; i <= 2000; ++i) {
    const double x = i * 0.0137;
    EXPECT_NEAR(maths::sin(x), std::sin(x), 1e-14);
    EXPECT_NEAR(maths::cos(x), std::cos(x), 1e-14);
    EXPECT_NEAR(maths::exp(x) / std::exp(x), 1, 1e-14);
    EXPECT_NEAR(maths::log(std::exp(x)), x, 1e-14);
    EXPECT_NEAR(maths::radians(maths::angle_of({std::cos(x), std::sin(x)})),
                std::atan2(std::sin(x), std::cos(x)), 1e-14);
  }
  EXPECT_NEAR(maths::pow(2, 10), 1024, 1e-11);
  EXPECT_EQ(maths::pow(0, 3), 0);
}

TEST(Maths, RightAnglesAreExact) {
  EXPECT_EQ(maths::heading(90), (Vec2{0, 1}));
  EXPECT_EQ(maths::heading(-180), (Vec2{-1, 0}));
  EXPECT_EQ(maths::heading(990), (Vec2{0, -1}));
}

TEST(Transform, TurnsAboutXThenYThenZ) {
  EXPECT_EQ(Transform::from({}, {90, 90, 0}, {1, 1, 1}).point({0, 1, 0}), (Vec3{1, 0, 0}));
  EXPECT_EQ(Transform::from({10, 0, 0}, {0, 0, 90}, {2, 1, 1}).point({1, 0, 0}), (Vec3{10, 2, 0}));
}

TEST(Random, IsUniformAndUnrelatedAcrossIdsAndChannels) {
  constexpr int draws = 100'000;
  std::array<int, 10> tenths{};
  double with_next_id = 0;
  double with_next_channel = 0;
  for (int id = 0; id < draws; ++id) {
    const RandomKey key = RandomKey(0).child(id);
    ++tenths.at(static_cast<std::size_t>(key.uniform(0) * 10));
    with_next_id += key.symmetric(0) * RandomKey(0).child(id + 1).symmetric(0);
    with_next_channel += key.symmetric(0) * key.symmetric(1);
  }
  for (const int count : tenths) EXPECT_NEAR(count, draws / 10.0, 400);
  EXPECT_NEAR(with_next_id / draws, 0, 0.005);
  EXPECT_NEAR(with_next_channel / draws, 0, 0.005);
}

TEST(Color, ReadsEveryWrittenForm) {
  EXPECT_EQ(parse_color("#F00"), (Color{1, 0, 0, 1}));
  EXPECT_EQ(parse_color("#00ff0033"), (Color{0, 1, 0, 0.2}));
  EXPECT_EQ(parse_color("RebeccaPurple"), parse_color("#663399"));
  EXPECT_EQ(parse_color("transparent"), (Color{0, 0, 0, 0}));
  EXPECT_EQ(color_names().size(), 148U + 1);
  for (const char* bad : {"", "#", "#12", "#12345", "#ggg", "#-1-1-1", "ff0000", "reed"})
    EXPECT_FALSE(parse_color(bad)) << bad;
}

TEST(FrameRate, KnowsTheNtscFractions) {
  EXPECT_EQ(FrameRate::parse("29.97"), (FrameRate{30000, 1001}));
  EXPECT_EQ(FrameRate::parse("23.976"), (FrameRate{24000, 1001}));
  EXPECT_EQ(FrameRate::parse("60000/1001"), FrameRate::parse("59.94"));
  EXPECT_EQ(FrameRate::parse("12.5"), (FrameRate{25, 2}));
  for (const char* bad : {"0", "-30", "1/0", "30/", "nan", "1e9", "29,97"})
    EXPECT_FALSE(FrameRate::parse(bad)) << bad;
}

TEST(FrameRate, ExcludesTheEnd) {
  EXPECT_EQ((FrameRate{30, 1}.frames_before({1})), 30);
  EXPECT_EQ((FrameRate{50, 1}.frames_before({1.1})), 55);  // 1.1 * 50 is a little over 55 in doubles
  EXPECT_EQ((FrameRate{30000, 1001}.frames_before({10})), 300);
  EXPECT_EQ((FrameRate{30000, 1001}.time_of(30000).seconds), 1001);
}

TEST(Text, SuggestsOnlyWhatIsNear) {
  const std::vector<std::string> keys{"rate", "life", "color"};
  EXPECT_EQ(suggestion("rat", keys), R"(; did you mean "rate"?)");
  EXPECT_EQ(suggestion("lfie", keys), R"(; did you mean "life"?)");
  EXPECT_EQ(suggestion("gravity", keys), "");
}

TEST(Mipmaps, KeepTheMeanOfOddSides) {
  Image image({5, 1}, black);
  image.at(4, 0) = white;
  const Image half = halved(image);
  EXPECT_EQ(half.at(0, 0), black);
  EXPECT_EQ(half.at(1, 0).r, 102);  // one pixel in two and a half
}

TEST(Colors, AreWrittenInHexadecimal) {
  EXPECT_EQ(to_hex({1, 0.5, 0}), "#ff8000ff");
  EXPECT_EQ(to_short_hex({1, 0.5, 1}), "#ff80ff");
  EXPECT_EQ(to_short_hex({0, 0, 1, 0.2}), "#0000ff33");
}

TEST(CpuQuota, IsTheLowestOnTheWayToItsGroup) {
  const Scratch root;
  EXPECT_EQ(cpu_quota(root.folder()), std::nullopt);
  root.write("proc/self/cgroup", "0::/ci.slice/job\n");
  root.write("sys/fs/cgroup/cpu.max", "max 100000\n");
  EXPECT_EQ(cpu_quota(root.folder()), std::nullopt);
  root.write("sys/fs/cgroup/ci.slice/job/cpu.max", "800000 100000\n");
  EXPECT_EQ(cpu_quota(root.folder()), 8);
  root.write("sys/fs/cgroup/ci.slice/cpu.max", "250000 100000\n");
  EXPECT_EQ(cpu_quota(root.folder()), 3);
}

TEST(CpuQuota, IsFoundInAContainerOfEitherVersion) {
  const Scratch root;
  root.write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(cpu_quota(root.folder()), std::nullopt);
  root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
  EXPECT_EQ(cpu_quota(root.folder()), 1);
  root.write("proc/self/cgroup", "0::/\n");
  root.write("sys/fs/cgroup/cpu.max", "200000 100000\n");
  EXPECT_EQ(cpu_quota(root.folder()), 2);
}

TEST(LfsPointers, AreNamedWhateverTheyStandFor) {
  const Scratch scratch;
  const std::string pointer = "version https://git-lfs.github.com/spec/v1\n";
  const std::string font = scratch.write("title.ttf", pointer);
  const std::string preset = scratch.write("glow.json", pointer);
  const auto advises = testing::Contains(testing::HasSubstr("git lfs pull"));
  EXPECT_THAT(messages_for(scene(R"({"type": "text", "text": "a", "font": ")" + font + "\"}")), advises);
  EXPECT_THAT(messages_for(scene(R"({"preset": ")" + preset + "\"}")), advises);
}

TEST(AtomicFile, LeavesTheOldFileUnlessCommitted) {
  const Scratch scratch;
  scratch.write("a.txt", "old");
  AtomicFile(scratch.path("a.txt")).write("new");
  EXPECT_EQ(scratch.read("a.txt"), "old");
  EXPECT_THAT(scratch.files(), testing::ElementsAre("a.txt"));
  write_file(scratch.path("a.txt"), "new");
  EXPECT_EQ(scratch.read("a.txt"), "new");
}

}  // namespace
}  // namespace fxreel::test
