#include "golden/properties.hpp"
#include "json/json.hpp"
#include "support/golden_fixture.hpp"
#include "support/import_files.hpp"

namespace fxreel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

TEST(Properties, EachKindOfChangeHasALine) {
  const auto long_value = [](char letter) { return kept_property(std::string(500, letter)); };
  const PropertyRecords before{{"a.tscn",
                                {{"Old", {{"amount", "8"}}},
                                 {"Sparks", {{"curve", long_value('a')}, {"life", "1"}, {"spread", "45"}}}}},
                               {"gone.tres", {{"", {{"x", "1"}}}}}};
  const PropertyRecords now{{"a.tscn",
                             {{"New", {{"amount", "8"}}},
                              {"Sparks", {{"amount", "16"}, {"curve", long_value('b')}, {"life", "2"}}}}}};
  EXPECT_THAT(changed_properties(before, now),
              ElementsAre("a.tscn: New: added", "a.tscn: Sparks: amount added, as 16",
                          "a.tscn: Sparks: curve changed", "a.tscn: Sparks: life changed from 1 to 2",
                          "a.tscn: Sparks: spread removed; it was 45", "a.tscn: Old: removed"));
  EXPECT_EQ(long_value('a').size(), 21U);
  EXPECT_EQ(kept_property("a\r\nb"), kept_property("a\nb"));
}

class PropertyBlame : public GoldenFixture {
 protected:
  void write_system(const std::string& speed, const std::string& file = "fx/fire.plist") const {
    scratch.write(file, particle_plist({{"speed", speed}}));
  }
};

TEST_F(PropertyBlame, EveryReportNamesTheKey) {
  write_system("20");
  record();
  write_system("30");
  const std::string line = "fire.plist: speed changed from 20 to 30";
  EXPECT_TRUE(ends(check("--report report"), 1, line));
  for (const char* file : {"results.json", "junit.xml", "index.html"})
    EXPECT_THAT(scratch.read(fmt::format("report/{}", file)), HasSubstr(line)) << file;
}

TEST_F(PropertyBlame, SoDoesATimelineThroughAPresetAfterAMove) {
  write_system("20", "art/fire.plist");
  write("late", fmt::format(R"({}, {{"preset": "../art/fire.plist", "start": 2}})", box));
  record();
  run_ok(scratch, "mkdir moved && mv art fx gold moved");
  write_system("30", "moved/art/fire.plist");
  const Finished finished = run(scratch, "cd moved && fxreel test fx --golden gold");
  EXPECT_TRUE(ends(finished, 1, "/timeline"));
  EXPECT_TRUE(ends(finished, 1, "../art/fire.plist: speed changed from 20 to 30"));
}

TEST_F(PropertyBlame, SavingAgainFailsNothing) {
  write_system("20", "art/fire.plist");
  write("late", fmt::format(R"({}, {{"type": "emitter", "file": "../art/fire.plist", "start": 2}})", box));
  record();
  write_system("20.000", "art/fire.plist");
  run_ok(scratch, R"(sed -i 's/$/\r/' art/fire.plist)");
  EXPECT_TRUE(ends(check(), 0, "ok"));
}

TEST_F(PropertyBlame, AManifestWithoutThemStillServes) {
  write_system("20");
  record();
  const std::string file = "gold/fx/fire.plist/manifest.json";
  Value manifest = json_value(scratch.read(file));
  manifest.find("timelines")->find("canvas")->erase("properties");
  scratch.write(file, to_json(manifest));
  EXPECT_TRUE(ends(check(), 0, "ok"));
  write_system("30");
  EXPECT_THAT(check().out, testing::AllOf(HasSubstr("simulation changed"), Not(HasSubstr("speed"))));
}

}  // namespace
}  // namespace fxreel::test
