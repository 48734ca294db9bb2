#include "support/golden_fixture.hpp"

namespace fxreel::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class GoldenAccept : public GoldenFixture {
 protected:
  /// That of the first result with such a verdict.
  static std::string command_for(const Value& run, std::string_view verdict) {
    for (const Value& result : *run.find("results")->list()) {
      if (result.text_at("verdict") == verdict) return result.text_at("accept");
    }
    return "no such result";
  }
};

TEST_F(GoldenAccept, AResultsCommandRecordsItsSceneAndTheRunsCommandAll) {
  write("it's $(a) \"*\"");
  write("it's b");
  const std::string options = "--size 48x32 --seed=-5 --loop --set 'box.position=[20, 20]' --root . ";
  record(options);
  const std::string changed = options + "--set box.color=red ";
  const std::string other = stamps("gold/fx/it*b");
  const Value found = check(changed + "--json --audit --report report --junit unit.xml").json();
  const std::string command = command_for(found, "differs");
  EXPECT_THAT(check(changed).out, HasSubstr("accept   " + command + '\n'));
  EXPECT_THAT(scratch.read("unit.xml"), HasSubstr("to accept it: fxreel test "));
  EXPECT_THAT(command, Not(testing::ContainsRegex("--(report|json|junit|audit)")));

  run_ok(scratch, command);
  EXPECT_EQ(stamps("gold/fx/it*b"), other);
  EXPECT_TRUE(ends(check(changed), 1, "1 passed"));
  run_ok(scratch, found.text_at("accept"));
  const Finished passed = check(changed + "--json");
  EXPECT_EQ(passed.code, 0);
  EXPECT_TRUE(passed.json().find("accept")->is_null());
}

TEST_F(GoldenAccept, TheRunsCommandKeepsToItsSelection) {
  for (const char* name : {"a", "b", "c"}) write(name);
  const Finished finished = check("--exclude a --shard 1/2");
  EXPECT_THAT(finished.err, HasSubstr("fxreel test fx --golden gold --exclude a --shard 1/2 --update\n"));
}

TEST_F(GoldenAccept, IsGivenOnlyWhereItWorks) {
  write("a");
  record();
  run_ok(scratch, command_for(check("--json --set box.opacity=0").json(), "differs"));
  EXPECT_EQ(check("--set box.opacity=0").code, 0);
  scratch.write("gold/fx/a/canvas/00060.png", "junk");
  run_ok(scratch, command_for(check("--json").json(), "broken"));
  EXPECT_EQ(check().code, 0);

  scratch.write("fx/b.json", "{");
  const Value found = check("--json nowhere").json();
  EXPECT_EQ(command_for(found, "broken"), "");
  EXPECT_EQ(command_for(found, "unmatched"), "");
  EXPECT_EQ(found.text_at("accept"), "");
}

TEST_F(GoldenAccept, OrphansFailOnRequest) {
  write("a");
  write("gone");
  record();
  record("--frames 7");
  std::filesystem::remove(scratch.path("fx/gone.json"));
  EXPECT_EQ(check().code, 0);
  EXPECT_TRUE(ends(check("--fail-on-orphans --quiet"), 1, "FAIL     fx/gone/manifest.json: an orphan"));
  run_ok(scratch, command_for(check("--fail-on-orphans --json").json(), "orphan"));
  // Frame 7 is no orphan to a run with other options.
  EXPECT_EQ(check("--fail-on-orphans").code, 0);
  EXPECT_EQ(check("--fail-on-orphans --update").code, 0);

  scratch.write("gold/fx/a/canvas/00999.png", Image({4, 4}, red));
  const Finished stray = check("--fail-on-orphans --json");
  EXPECT_EQ(stray.code, 1);
  EXPECT_EQ(command_for(stray.json(), "orphan"), "");
}

using GoldenOutputs = GoldenFixture;

TEST_F(GoldenOutputs, ABadPathFailsBeforeTheWork) {
  write("a");
  const std::string text = scratch.read("fx/a.json");
  for (const auto& [options, code] :
       {std::pair("--report fx/a.json", 5), std::pair("--report fx/a.json/report", 5),
        std::pair("--junit fx", 5), std::pair("--junit fx/a.json/unit.xml", 5),
        std::pair("--junit fx/a.json", 2), std::pair("--junit ''", 2), std::pair("--report ''", 2),
        std::pair("--report '{device}'", 2)}) {
    const Finished finished = check(std::string("--update ") + options);
    EXPECT_EQ(finished.code, code) << options;
    EXPECT_THAT(finished.err, Not(HasSubstr("drawing with"))) << options;
  }
  EXPECT_THAT(scratch.files(), testing::Not(testing::Contains(testing::StartsWith("gold"))));
  EXPECT_EQ(scratch.read("fx/a.json"), text);
  record("--junit unit.xml");
  EXPECT_EQ(check("--junit unit.xml").code, 0);
}

}  // namespace
}  // namespace fxreel::test
