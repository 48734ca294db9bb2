// Each command that writes, under each fault of the host: its exit code, and that earlier output stays.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>
#include <map>

#include "base/text.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {
namespace {

struct WritingCommand {
  std::string_view name;
  std::string_view words;
  std::string_view lasting;  // the same job at great length; empty if it is always over at once
  bool draws = false;
};

constexpr std::array<WritingCommand, 6> writing_commands{{
    {"frames", "render s.json -o out/ --frames 0-1", "render s.json -o out/ --frames 2-99999", true},
    {"clip", "render s.json -o out/a.mp4 --frames 0-9", "render s.json -o out/a.mp4", true},
    {"encode", "encode frames -o out/a.mp4 --fps 30 --frames 0-9",
     "encode frames -o out/a.mp4 --fps 30 --quality final"},
    {"preview", "preview s.json -o out --set duration=1 --no-loops",
     "preview s.json fire fog rain smoke snow sparks steam torch -o out --set duration=1", true},
    {"import", "import fx.plist -o out/fx.json", ""},
    {"new", "new s.json -o out/s.json --force", ""},
}};

std::ostream& operator<<(std::ostream& out, const WritingCommand& command) { return out << command.words; }

/// A folder in which the command has already run once.
class Faults : public testing::TestWithParam<WritingCommand> {
 protected:
  Faults() {
    write_inputs(1);
    run_ok(scratch, command());
    earlier_ = output();
  }

  static std::string command() { return fmt::format("fxreel {}", GetParam().words); }

  /// Each edition gives other output.
  void write_inputs(int edition) const {
    scratch.write("s.json",
                  scene(R"({"type": "points", "count": 400, "size": 9, "max_alpha": 1, "max_speed": 99})",
                        fmt::format(R"("canvas": [160, 120], "duration": 9999, "seed": {})", edition)));
    scratch.write("fx.plist", replace_all(contents_of(project_path("scenes/art/portal.plist")), "260",
                                          std::to_string(edition)));
    if (GetParam().name == "encode") write_frames(10, edition);
  }

  void write_frames(int count, int edition) const {
    std::filesystem::remove_all(scratch.path("frames"));
    const std::string first = scratch.write("frames/00000.png", Image({640, 360}, edition == 1 ? red : blue));
    for (int i = 1; i < count; ++i)
      std::filesystem::create_hard_link(first, scratch.path(fmt::format("frames/{:05}.png", i)));
  }

  std::map<std::string, std::string> output() const {
    std::map<std::string, std::string> files;
    for (const std::string& name : scratch.files("out")) files[name] = scratch.read("out/" + name);
    return files;
  }

  void expect_refusal(const Finished& finished, int code, const std::string& words) const {
    EXPECT_EQ(finished.code, code) << finished.err;
    EXPECT_THAT(finished.err, testing::HasSubstr(words));
    EXPECT_TRUE(output() == earlier_) << testing::PrintToString(scratch.files("out"));
  }

  /// Sends the signal once the lasting job has begun to write.
  void expect_clean_stop(int signal) {
    const Finished finished = run(scratch, fmt::format(R"sh(
      before=$(find out -type f | wc -l)
      fxreel {} &
      while kill -0 $! && (($(find out -type f | wc -l) <= before)); do sleep 0.01; done
      sleep 0.05; kill -{} $!; wait $!)sh",
                                                       GetParam().lasting, signal));
    EXPECT_EQ(finished.code, 128 + signal) << finished.err;
    for (const auto& [name, bytes] : earlier_) {
      // The gallery's cache notes what was finished.
      EXPECT_TRUE(name == ".fxreel-preview.json" || scratch.read("out/" + name) == bytes) << name;
    }
    for (const auto& [name, bytes] : output()) {
      if (earlier_.contains(name)) continue;
      EXPECT_TRUE(name.ends_with(".part") ? signal == SIGKILL : is_whole(name)) << name;
      std::filesystem::remove(scratch.path("out/" + name));
    }
  }

  bool is_whole(const std::string& name) const {
    try {
      if (name.ends_with(".json")) return json_value(scratch.read("out/" + name)).object() != nullptr;
      return scratch.read_image("out/" + name).width() > 0;
    } catch (const Failure&) {
      return false;
    }
  }

  bool has_changed() const { return output() != earlier_; }

  Scratch scratch;

 private:
  std::map<std::string, std::string> earlier_;
};

TEST_P(Faults, AFullDisk) {
  write_inputs(2);
  // In kibibytes: with one, small files are written and pictures are cut short. Messages take a pipe, which
  // is exempt.
  for (int room = 0; room <= (GetParam().lasting.empty() ? 0 : 1); ++room) {
    expect_refusal(run(scratch, fmt::format("set -o pipefail; export MESA_SHADER_CACHE_DISABLE=true\n"
                                            "(ulimit -f {}; {}) 2>&1 | cat >&2",
                                            room, command())),
                   5, "File too large");
  }
}

TEST_P(Faults, AnUnwritableFolder) {
  write_inputs(2);
  // Root may write anywhere until it gives that right up.
  const std::string plainly =
      geteuid() == 0 ? "setpriv --inh-caps=-dac_override --bounding-set=-dac_override " : "";
  if (run(scratch, fmt::format("mkdir -m 555 shut && {0}true && ! {0}touch shut/a", plainly)).code != 0)
    GTEST_SKIP() << "no folder can be closed to this user";
  expect_refusal(
      run(scratch, fmt::format("chmod -R a-w out; trap 'chmod -R u+w out' EXIT; {}{}", plainly, command())),
      5, "Permission denied");
}

TEST_P(Faults, AClosedPipe) {
  expect_refusal(run(scratch, fmt::format("exec > >(:); wait $!; {}", command())), 5,
                 "cannot write to standard output");
}

TEST_P(Faults, NoGlDriver) {
  write_inputs(2);
  const Finished finished = run(scratch,
                                "mkdir lib; touch lib/libOSMesa.so.{6,8}\n"
                                "LD_LIBRARY_PATH=lib __EGL_VENDOR_LIBRARY_FILENAMES=none " +
                                    command());
  if (GetParam().draws) return expect_refusal(finished, 4, "libegl-mesa0");
  EXPECT_EQ(finished.code, 0) << finished.err;
  EXPECT_TRUE(has_changed());
}

TEST_P(Faults, NoHomeFolder) {
  write_inputs(2);
  for (const std::string_view home : {"-u HOME", "HOME=$PWD/s.json/none"})
    run_ok(scratch,
           fmt::format("env -u XDG_CACHE_HOME -u XDG_CONFIG_HOME -u XDG_DATA_HOME {} {}", home, command()));
  EXPECT_TRUE(has_changed());
}

class FaultsOfLastingJobs : public Faults {};

TEST_P(FaultsOfLastingJobs, ASignal) {
  if (GetParam().name == "encode") write_frames(2000, 2);
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) expect_clean_stop(signal);
}

class FaultsOfClips : public Faults {};

// clip_sound_test.cpp has one that fails half way.
TEST_P(FaultsOfClips, AnEncoderThatCannotStart) {
  write_inputs(2);
  expect_refusal(run(scratch, "CUDA_VISIBLE_DEVICES= " + command() + " --codec h264_nvenc"), 4, "NVENC");
}

std::string name_of_command(const testing::TestParamInfo<WritingCommand>& test) {
  return std::string(test.param.name);
}

INSTANTIATE_TEST_SUITE_P(Commands, Faults, testing::ValuesIn(writing_commands), name_of_command);
INSTANTIATE_TEST_SUITE_P(Commands, FaultsOfLastingJobs,
                         testing::ValuesIn(writing_commands.begin(), writing_commands.begin() + 4),
                         name_of_command);
INSTANTIATE_TEST_SUITE_P(Commands, FaultsOfClips, testing::Values(writing_commands[1], writing_commands[2]),
                         name_of_command);

TEST(AnOutputThatIsAnInput, IsRefusedByEachCommand) {
  const Scratch scratch;
  for (const std::string name : {"frames/00000.png", "contact-sheet.png"})
    scratch.write(name, Image({2, 2}, red));
  scratch.write("game.mp4", contents_of(project_path("scenes/art/clip.mp4")));
  scratch.write(
      "s.json",
      scene(R"({"type": "image", "file": "frames/00000.png"}, {"type": "image", "file": "contact-sheet.png"},
                                   {"type": "video", "file": "link.mp4", "hold": true})",
            R"("duration": 0.1)"));
  const std::string sums = "find . -type f | sort | xargs md5sum";
  const std::string before = run_ok(scratch, "ln -s game.mp4 link.mp4 && ln -s frames alias && " + sums);
  for (const std::string words :
       {"render s.json -o alias/", "render s.json -o game.mp4", "render s.json -o link.mp4",
        "encode frames --fps 30 --scene s.json -o game.mp4", "preview s.json -o .",
        "diff frames/00000.png contact-sheet.png -o alias/00000.png"}) {
    const Finished finished = run(scratch, "fxreel " + words);
    EXPECT_EQ(finished.code, 2) << words << '\n' << finished.err;
    ASSERT_EQ(run_ok(scratch, sums), before) << words;
  }
}

}  // namespace
}  // namespace fxreel::test
