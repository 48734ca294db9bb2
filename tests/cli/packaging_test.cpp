// The man page and the shell's completion. scripts/check-package tries the installed copies.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/text.hpp"
#include "support/process.hpp"

namespace fxreel::test {
namespace {

TEST(ManPage, FormatsWithoutAWarningAndHasEveryCommandsOptions) {
  const Finished page = run(Scratch(), "fxreel manual >page.1 && groff -man -ww -Tascii -P-cbou page.1");
  EXPECT_EQ(page.code, 0);
  EXPECT_EQ(page.err, "");
  for (const char* words : {"--shard I/N", "--golden DIR", "--no-sound", "--set '*.count=500'",
                            "--presets DIR", "--variant NAME", "EXIT STATUS"})
    EXPECT_THAT(page.out, testing::HasSubstr(words));
}

std::string completions_of(std::string_view line) {
  const Scratch scratch;
  scratch.write("firelight.json", "{}");
  scratch.write("mine/my $HOME.json", R"({"type": "points"})");
  return run_ok(
      scratch,
      fmt::format(
          R"(export FXREEL_PRESETS=mine; source '{}'; COMP_WORDS=(fxreel {}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
                                        _fxreel fxreel "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"; echo -n "${{COMPREPLY[@]}}")",
          project_path("src/cli/completion.bash"), line));
}

TEST(Completion, OffersCommandsOptionsNamesAndFiles) {
  EXPECT_EQ(completions_of("re"), "render");
  EXPECT_EQ(completions_of("render x --res"), "--resume");
  EXPECT_EQ(completions_of("render x --device steam"), "steam-deck");
  EXPECT_EQ(completions_of("check x --target ste"), "steam");
  EXPECT_EQ(completions_of("check x --target = ste"), "steam");
  EXPECT_EQ(completions_of("render x --codec vp"), "vp9");
  EXPECT_EQ(completions_of("--v"), "--version");
  EXPECT_EQ(completions_of("help te"), "test");
  EXPECT_EQ(lower_case(completions_of("render my")), "my $home");
  EXPECT_THAT(completions_of("render fire"),
              testing::AllOf(testing::HasSubstr("fireworks"), testing::HasSubstr("firelight.json")));
}

}  // namespace
}  // namespace fxreel::test
