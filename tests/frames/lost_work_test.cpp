// Stale frames are never taken for fresh ones, and no command loses what a user wrote.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <fstream>

#include "base/text.hpp"
#include "support/import_files.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class LostWork : public testing::Test {
 protected:
  LostWork() { write_images({}); }

  /// As s.json, side by side.
  void write_images(const std::vector<std::string>& files, const std::string& name = "s.json") const {
    std::string layers = R"({"type": "points", "count": 3})";
    for (std::size_t i = 0; i < files.size(); ++i)
      layers +=
          fmt::format(R"(, {{"type": "image", "file": "{}", "position": [{}, 8]}})", files[i], 4 + 8 * i);
    scratch.write(name, scene(layers, R"("canvas": [32, 16], "duration": 1, "fps": 6)"));
  }

  /// How many frames a resumed render draws.
  double redrawn(const std::string& name = "s.json") const {
    const Value result = json_value(run_ok(scratch, "fxreel render -o f/ --resume --json " + name));
    return *result.find("outputs")->list()->front().find("frames")->number();
  }

  /// What a command says to stderr, if it ends with that code.
  std::string said_by(const std::string& command, int code = 0) const {
    const Finished finished = run(scratch, command);
    EXPECT_EQ(finished.code, code) << command << '\n' << finished.err;
    return finished.err;
  }

  /// Moves the records from attributes into files, without what the first release did not write.
  void make_frames_the_releases() const {
    run_ok(scratch, R"(python3 - <<'END'
import glob, json, os
os.makedirs("f/.fxreel", exist_ok=True)
for frame in glob.glob("f/*.png"):
    beside = "f/.fxreel/" + os.path.basename(frame) + ".json"
    try:
        record = json.loads(os.getxattr(frame, "user.fxreel"))
        os.removexattr(frame, "user.fxreel")
    except OSError:
        record = json.load(open(beside))
    record["job"].pop("arrangement", None)
    record["job"].pop("corrections", None)
    json.dump(record, open(beside, "w"))
END)");
  }

  Scratch scratch;
};

TEST_F(LostWork, ResumeNoticesFilesThatChangePlaces) {
  for (const auto& [first, second] :
       {std::pair("../a/dot.png", "../b/dot.png"), std::pair("dot.png", "../dot.png")}) {
    write_images({first, second}, "p/s.json");
    scratch.write(fmt::format("p/{}", first), Image({4, 4}, red));
    scratch.write(fmt::format("p/{}", second), Image({4, 4}, blue));
    EXPECT_EQ(redrawn("p/s.json"), 6);
    EXPECT_EQ(redrawn("\"$PWD/p/s.json\""), 0);
    run_ok(scratch, fmt::format("cd p && mv {0} t && mv {1} {0} && mv t {1}", first, second));
    EXPECT_EQ(redrawn("p/s.json"), 6) << first;
    EXPECT_EQ(scratch.read_image("f/00005.png").at(4, 8), blue);
  }
  run_ok(scratch, "mkdir far && mv p far/renamed && mv dot.png far && ln -s far mount");
  EXPECT_EQ(redrawn("far/renamed/s.json"), 0);
  EXPECT_EQ(redrawn("mount/renamed/s.json"), 0);
}

TEST_F(LostWork, ResumeNoticesLinksThatChangePlaces) {
  scratch.write("1.png", Image({4, 4}, red));
  scratch.write("2.png", Image({4, 4}, blue));
  write_images({"left.png", "right.png"});
  run_ok(scratch, "ln -s 1.png left.png && ln -s 2.png right.png");
  EXPECT_EQ(redrawn(), 6);
  run_ok(scratch, "ln -sf 2.png left.png && ln -sf 1.png right.png");
  EXPECT_EQ(redrawn(), 6);
}

TEST_F(LostWork, TheReleasesFramesAreKeptUnlessTwoFilesShareAName) {
  for (const std::string name : {"a/dot.png", "b/other.png"}) scratch.write(name, Image({4, 4}, red));
  scratch.write("b/dot.png", Image({4, 4}, blue));
  for (const auto& [second, drawn] : {std::pair("../b/other.png", 1), std::pair("../b/dot.png", 6)}) {
    write_images({"../a/dot.png", second}, "p/s.json");
    redrawn("p/s.json");
    make_frames_the_releases();
    run_ok(scratch, "fxreel encode f -o c.mp4 && rm f/00003.png");
    EXPECT_EQ(redrawn("p/s.json"), drawn);
    run_ok(scratch, "fxreel encode f -o c.mp4");
  }
}

TEST_F(LostWork, EncodeTakesTheReleasesFramesOfACorrectedSceneForStale) {
  scratch.write("a/dot.png", Image({4, 4}, red));
  scratch.write("b/dot.png", Image({4, 4}, blue));
  write_images({"../a/dot.png", "../b/dot.png"}, "p/s.json");
  redrawn("p/s.json");
  make_frames_the_releases();
  EXPECT_THAT(said_by("fxreel render p/s.json -o f/ --frames 5"), HasSubstr("00000.png to 00004.png"));
  EXPECT_THAT(said_by("fxreel encode f -o c.mp4", 3),
              HasSubstr("00000.png: error: it is stale, as are all up to 00004.png"));
}

TEST_F(LostWork, AShorterRenderNamesTheFramesLeftAndEncodeLeavesThemOut) {
  run_ok(
      scratch,
      "fxreel render s.json -o f/ --set duration=2 && fxreel render s.json -o direct.mp4 --set duration=0.5");
  const Finished shorter = run(scratch, "fxreel render s.json -o f/ --set duration=0.5 --json --quiet");
  EXPECT_EQ(shorter.err,
            "f/: warning: an earlier render left 9 stale frames there: 00003.png to 00011.png\n");
  EXPECT_EQ(shorter.json().find("outputs")->list()->front().find("stale")->list()->back(), "f/00011.png");
  run_ok(scratch, "test -f f/00011.png && truncate -s 9 f/00010.png && touch -r f/00011.png f/00010.png");
  EXPECT_THAT(said_by("fxreel encode f -o c.mp4 && cmp c.mp4 direct.mp4"),
              HasSubstr("00003.png to 00011.png"));
  run_ok(scratch, "touch -r f/00000.png f/* && fxreel encode f -o c.mp4 && cmp c.mp4 direct.mp4");
  const std::string refusal = said_by("fxreel encode f -o c.mp4 --frames 0-9", 3);
  EXPECT_THAT(refusal, HasSubstr("f/00003.png: error: it is stale, as are all up to 00009.png"));
  EXPECT_THAT(refusal, Not(HasSubstr("00000.png")));
}

TEST_F(LostWork, ShardsLeaveEachOtherAloneAndEncodeWaitsForTheLast) {
  run_ok(scratch, "fxreel render s.json -o f/ --set duration=0.5");
  const std::string shard = "fxreel render s.json -o f/ --quiet --shard ";
  EXPECT_EQ(said_by(shard + "1/2"), "");
  // The earlier render is still whole, but is not the one that is wanted.
  EXPECT_THAT(said_by("fxreel encode f -o c.mp4", 3),
              HasSubstr("00000.png: error: it is stale, as are all up to 00002.png"));
  EXPECT_EQ(said_by(shard + "0/2"), "");
  EXPECT_EQ(said_by("fxreel render s.json -o f/ --quiet --frames 2 && fxreel encode f -o c.mp4 --quiet"), "");
  EXPECT_THAT(said_by("fxreel render s.json -o f/ --frames 1,4 --seed 2"),
              HasSubstr("4 stale frames there: 00000.png, 00002.png to 00003.png and 00005.png"));
}

TEST_F(LostWork, EncodeDoesNotChooseBetweenNumbersOfTwoWidths) {
  run_ok(scratch, "fxreel render s.json -o f/%04d.png && fxreel render s.json -o f/ --seed 2");
  EXPECT_THAT(said_by("fxreel encode f -o c.mp4", 3), HasSubstr("f/%04d.png or f/%05d.png"));
}

TEST_F(LostWork, ResumeTrustsNothingThatAPowerCutLeaves) {
  run_ok(scratch,
         "fxreel render s.json -o f/ && cp -a f whole && truncate -s 0 f/00000.png && truncate -s -12 "
         "f/00001.png");
  // In place, so that each keeps its size and its record.
  const auto zero = [this](const std::string& name, std::size_t start, std::size_t count) {
    std::fstream(scratch.path(name), std::ios::in | std::ios::out).seekp(static_cast<std::streamoff>(start))
        << std::string(count, '\0');
  };
  zero("f/00002.png", 0, scratch.read("f/00002.png").size());
  zero("f/00003.png", 42, scratch.read("f/00003.png").size() - 42 - 12);
  EXPECT_EQ(redrawn(), 4);
  make_frames_the_releases();
  zero("f/.fxreel/00004.png.json", 0, 20);
  run_ok(scratch, "truncate -s 0 f/.fxreel/00005.png.json && rm f/.fxreel/00000.png.json");
  EXPECT_EQ(redrawn(), 3);
  run_ok(scratch, "diff -r -x .fxreel f whole");
}

TEST_F(LostWork, FilesAreFlushedBeforeTheyGetTheirNames) {
  if (run(scratch, "strace -o /dev/null true").code != 0) GTEST_SKIP() << "strace cannot run here";
  scratch.write("fx.plist", particle_plist({}));
  for (const auto& [command, name] :
       {std::pair("render s.json -o new/c.mp4", "c.mp4"), std::pair("new -o new/n.json", "n.json"),
        std::pair("import fx.plist -o new/i.json", "i.json"),
        std::pair("test s.json --golden new --update", "manifest.json")}) {
    // LeakSanitizer cannot work under a tracer.
    const std::string calls =
        run_ok(scratch, fmt::format("ASAN_OPTIONS=detect_leaks=0 strace -f -qq -y -e trace=fsync,/^rename -o "
                                    "calls fxreel {} >&2 && cat calls",
                                    command));
    EXPECT_THAT(calls,
                testing::ContainsRegex(fmt::format(
                    "fsync[^\n]*\\.part>[^\n]*\n[^\n]*rename[^\n]*{}\"[^\n]*\n[^\n]*fsync[^\n]*/new", name)));
  }
}

TEST_F(LostWork, ImportReplacesOnlyWhatItLeft) {
  const std::string import = "fxreel import fx.plist -o fx.json";
  scratch.write("fx.plist", particle_plist({{"maxParticles", "61"}}));
  run_ok(scratch, import + " && fxreel validate fx.json && sed 's/$/\\r/' fx.json >copy && mv copy fx.json");
  scratch.write("fx.plist", particle_plist({{"maxParticles", "62"}}));
  run_ok(scratch, import);
  const std::string imported = scratch.read("fx.json");
  EXPECT_THAT(imported, HasSubstr(": 62"));
  for (const std::string& edited :
       {replace_all(imported, ": 62", ": 63"), imported + "// mine\n", scratch.read("s.json"),
        imported.substr(0, imported.size() - 10), std::string("\xFF")}) {
    scratch.write("fx.json", edited);
    EXPECT_THAT(said_by(import, 5), HasSubstr("--force"));
    EXPECT_EQ(scratch.read("fx.json"), edited);
  }
  run_ok(scratch, import + " --force");
  EXPECT_EQ(scratch.read("fx.json"), imported);
  scratch.write("fx.json", imported.substr(0, imported.find(",\n  \"import_hash\"")) + "\n}\n");
  run_ok(scratch, import);
}

TEST_F(LostWork, NoOutputReplacesAFileOfTheUsers) {
  scratch.write("a.png", Image({4, 4}, red));
  const std::string atlas = R"({"frames": {}, "meta": {"app": "another packer"}})";
  for (const auto& [command, file] : {std::pair("render s.json --sprite-sheet -o hero.png", "hero.json"),
                                      std::pair("diff a.png a.png --report .", "index.html"),
                                      std::pair("test s.json --golden g --report .", "index.html"),
                                      std::pair("test s.json --golden g --junit mine.json", "mine.json"),
                                      std::pair("preview s.json -o .", "index.html")}) {
    scratch.write(file, atlas);
    EXPECT_THAT(said_by(fmt::format("fxreel {}", command), 2), HasSubstr(file));
    EXPECT_EQ(scratch.read(file), atlas);
  }
}

TEST_F(LostWork, AnUnknownPlaceholderIsRefused) {
  for (const char* command :
       {"render s.json -o '{language}.png'", "render s.json -o 'out/{Device}/' --device ipad",
        "render s.json -o 'a{}.mp4'", "render s.json -o '{frame:04d}.png'", "encode f -o '{device}.mp4'",
        "new -o '{name}.json'", "import a.plist -o '{name}.json'", "diff a.png b.png -o '{name}.png'",
        "preview s.json -o '{device}'", "test s.json --golden g --report '{device}'"})
    EXPECT_THAT(said_by(fmt::format("fxreel {}", command), 2), HasSubstr("unknown placeholder"));
  EXPECT_THAT(said_by("fxreel render s.json -o '{variant}.png'", 2), HasSubstr("needs --each-variant"));
  EXPECT_THAT(said_by("fxreel render s.json -o 'a_%04d.webp'", 2), HasSubstr("no frame number"));
  EXPECT_THAT(scratch.files(), testing::ElementsAre("s.json"));
  scratch.write("t.json", R"({"targets": {"mine": {"size": [32, 16]}}})");
  run_ok(
      scratch,
      "mkdir '{mine}' && fxreel render s.json -o '{mine}/f/' && fxreel encode '{mine}/f' -o '{target}.mp4' "
      "--target mine --target-file t.json && test -f mine.mp4");
}

TEST_F(LostWork, APathThatCannotBeWrittenFailsBeforeTheWork) {
  scratch.write("720p", "a file");
  for (const char* command :
       {"render s.json -o '{device}/a.png' --device iphone-4 --device 720p", "render s.json -o /proc/none/",
        "render s.json -o 720p/a.gif", "encode missing -o 720p/a.mp4",
        "diff missing.png missing.png -o 720p/d.png", "diff missing.png missing.png --report 720p"}) {
    const std::string message = said_by(fmt::format("fxreel {}", command), 5);
    EXPECT_THAT(message, HasSubstr("cannot write"));
    EXPECT_THAT(message, Not(HasSubstr("drawing with")));
  }
  EXPECT_THAT(scratch.files(), testing::ElementsAre("720p", "s.json"));
}

}  // namespace
}  // namespace fxreel::test
