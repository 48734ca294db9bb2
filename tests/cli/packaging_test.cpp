// The man page and the shell's completion. scripts/check-package tries the installed copies.

#include <fmt/format.h>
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

TEST(Completion, WorksInZshAndFishOnceInstalled) {
  const Scratch scratch;
  // It types a line and a tab into a real zsh, whose fxreel then prints the words that it got.
  scratch.write("type.zsh", R"(zmodload zsh/zpty; zpty shell zsh -f
      zpty -w shell 'fpath+=($PWD/share/zsh/site-functions); autoload compinit; compinit -u -D'
      zpty -w shell $'fxreel stor\t x --device steam\t --qual\t\C-aprint -r -- >typed.txt '
      zpty -w shell exit; zpty -r shell >/dev/null)");
  run_ok(scratch, fmt::format("cmake --install '{}' --prefix . && TERM=dumb timeout 120 zsh type.zsh",
                              build_folder().string()));
  EXPECT_EQ(scratch.read("typed.txt"), "fxreel storyboard x --device steam-deck --quality\n");
  EXPECT_EQ(run_ok(scratch, R"(HOME=$PWD fish -c 'source share/fish/vendor_completions.d/fxreel.fish
      complete -C "fxreel stor"; complete -C "fxreel render x --qual"; complete -C "fxreel render x --engine godot"')"),
            "storyboard\n--quality\ngodot3\ngodot4\n");
}

}  // namespace
}  // namespace fxreel::test
