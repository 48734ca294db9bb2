#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/process.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {
namespace {

using testing::HasSubstr;

/// Runs a command with `--watch`, then some steps in which `idle N` waits until it has come to rest N times.
/// `save` writes a file as editors do.
Finished watch(const Scratch& scratch, std::string_view command, std::string_view steps) {
  return run(scratch, fmt::format(R"sh(
      : >log; fxreel {} --watch 2>log & watcher=$!
      idle() {{
        for _ in $(seq 1200); do [ "$(grep -c '^watching' log)" -ge "$1" ] && return; sleep 0.05; done
        kill $watcher; exit 1
      }}
      save() {{ echo "$2" >.new; mv .new "$1"; }}
      {}
      trap 'cat log >&2' EXIT; kill -TERM $watcher; wait $watcher)sh",
                                  command, steps));
}

TEST(Watching, RenderFollowsSavesThroughErrorsAndMissingFiles) {
  const Scratch scratch;
  scratch.write("s.json", R"({"background": "red"})");
  scratch.write("green.png", Image({1, 1}, green));
  scratch.write("blue.png", Image({1, 1}, blue));
  const Finished finished = watch(scratch, "render s.json -o out.png --size 8x8", R"(
      idle 1; save s.json '{"background": "rde"}'
      idle 2; cp out.png 1.png; save s.json '{"type": "image", "file": "art/a.png", "size": "frame"}'
      idle 3; mkdir art; mv green.png art/a.png
      idle 4; cp out.png 2.png; cat blue.png >art/a.png
      idle 5)");
  ASSERT_EQ(finished.code, 128 + 15) << finished.err;
  EXPECT_THAT(finished.err, HasSubstr("s.json:1:16: error: background"));
  EXPECT_THAT(finished.err, HasSubstr("cannot read art/a.png"));
  EXPECT_EQ(scratch.read_image("1.png").at(4, 4), red);
  EXPECT_EQ(scratch.read_image("2.png").at(4, 4), green);
  EXPECT_EQ(scratch.read_image("out.png").at(4, 4), blue);
}

TEST(Watching, PreviewSeesNewFilesAndTellsAnOpenPage) {
  const Scratch scratch;
  scratch.write("fx/a.json", R"({"type": "points"})");
  const Finished finished = watch(scratch, "preview fx -o out --no-loops --size 48x32", R"(
      idle 1; cp out/live.js first.js; save fx/b.json '{"type": "points"}'
      idle 2)");
  ASSERT_EQ(finished.code, 128 + 15) << finished.err;
  EXPECT_THAT(finished.out, HasSubstr("1 drawn, 1 unchanged"));
  EXPECT_NE(scratch.read("out/live.js"), scratch.read("first.js"));
}

TEST(Watching, PreviewFollowsItsTargetFile) {
  const Scratch scratch;
  scratch.write("a.json", R"({"type": "points"})");
  scratch.write("t.json", R"({"targets": {"mine": {"like": "steam", "size": [64, 32]}}})");
  const Finished finished =
      watch(scratch, "preview a.json -o out --no-loops --json --target-file t.json --target mine", R"(
      idle 1; save t.json '{'
      idle 2; save t.json '{"targets": {"mine": {"like": "steam", "size": [32, 32]}}}'
      idle 3)");
  ASSERT_EQ(finished.code, 128 + 15) << finished.err;
  EXPECT_THAT(finished.err, HasSubstr("t.json:2:1: error"));
  EXPECT_THAT(finished.out, testing::AllOf(HasSubstr(R"("width": 640)"), HasSubstr(R"("width": 360)")));
}

TEST(Watching, WhatNoSaveCouldMendEndsIt) {
  const Scratch scratch;
  EXPECT_EQ(run(scratch, "timeout 60 fxreel render s.json -o out.xyz --watch").code, 2);
  EXPECT_THAT(run(scratch, "timeout 60 fxreel render motes -o out.png --watch").err,
              HasSubstr("never change"));
}

}  // namespace
}  // namespace fxreel::test
