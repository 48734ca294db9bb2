#include "report/test_report.hpp"

#include "json/json.hpp"
#include "report/markup.hpp"
#include "support/golden_fixture.hpp"

namespace fxreel::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::string_view odd_scene = R"(z <b>&"'<img src=x onerror=alert(1)>)";
constexpr std::string_view odd_layer = "</script><b>/*DATA*/]]><!--";

/// A small change, a large one with odd names, a broken scene and one that passes.
class Reports : public GoldenFixture {
 protected:
  Reports() {
    write_boxes("white", "white");
    write("fine");
    record();
    write_boxes("#fafafa", "red");
    write("broken", R"({"type": "\u0001<b>"})");
    finished = check("--report report --junit ci/results.xml --json");
  }

  void write_boxes(std::string_view slight, std::string_view gross) const {
    constexpr std::string_view layer =
        R"({{"type": "rect", "name": "{}", "size": [20, 20], "position": [30, 30], "color": "{}"}})";
    write("a", fmt::format(layer, "box", slight));
    write(std::string(odd_scene), fmt::format(layer, odd_layer, gross));
  }

  Finished finished;
};

TEST_F(Reports, JsonHasEachResultWithItsCause) {
  ASSERT_EQ(finished.code, 1);
  EXPECT_EQ(finished.out, scratch.read("report/results.json"));
  const Value json = finished.json();
  EXPECT_EQ(to_json_line(*json.find("counts")), R"({"failed": 3, "recorded": 0, "passed": 1})");
  const Value& last = json.find("results")->list()->back();
  EXPECT_EQ(last.text_at("scene"), fmt::format("fx/{}", odd_scene));
  EXPECT_EQ(*last.find("details"), Value::List{fmt::format("layer {}: simulation changed", odd_layer)});
  EXPECT_EQ(*last.find("difference")->find("differing"), 400);
}

TEST_F(Reports, JUnitIsWellFormedAndKeepsNames) {
  EXPECT_EQ(scratch.read("ci/results.xml"), scratch.read("report/junit.xml"));
  scratch.write("read.py", R"(
import xml.etree.ElementTree as xml
root = xml.parse("ci/results.xml").getroot()
print(root.get("tests"), root.get("failures"), root.get("errors"), len(root))
case = root[-1][0]
print(case.get("classname"), case.get("name"), case[0].get("type"), case[0].text.splitlines()[1], sep="|")
)");
  EXPECT_EQ(run_ok(scratch, "python3 read.py"),
            fmt::format("4 2 1 4\nfx/{}|canvas/00060|differs|layer {}: simulation changed\n", odd_scene,
                        odd_layer));
}

TEST_F(Reports, AFileOfTheUsersIsNotReplaced) {
  for (const std::string name : {"index.html", "results.json"}) {
    const std::string folder = "with-" + name;
    const std::string file = fmt::format("{}/{}", folder, name);
    scratch.write(file, "{}");
    EXPECT_TRUE(ends(check("--report " + folder), 2, fmt::format("its {} is no test report", name)));
    EXPECT_THAT(scratch.files(folder), testing::ElementsAre(name));
    EXPECT_EQ(scratch.read(file), "{}");
  }
}

TEST_F(Reports, ARerunLeavesNoPictureOfAFailureThatIsMended) {
  scratch.write("report/images/001-mine.png", "mine");
  check("--report report --filter a");
  EXPECT_THAT(scratch.files("report/images"),
              testing::ElementsAre("001-fx-a-canvas-00060.actual.png", "001-fx-a-canvas-00060.difference.png",
                                   "001-fx-a-canvas-00060.expected.png", "001-mine.png"));
}

TEST(ReportPage, LinksPicturesOnceItIsFull) {
  const Scratch scratch;
  TestReport report(scratch.folder());
  TestRun run;
  for (const double weight : {1, 2}) {
    run.results.push_back({.scene = fmt::format("s{}", weight),
                           .verdict = Verdict::differs,
                           .difference = Difference{.weight = weight},
                           .evidence = {.actual = std::string(13U << 20U, 'x')}});
    report.take_evidence(run);
  }
  report.write(run);
  const std::string page = scratch.read("index.html");
  EXPECT_NE(page.find("images/001-s1.actual.png"), std::string::npos);
  EXPECT_EQ(page.find("images/002-s2.actual.png"), std::string::npos);
  EXPECT_THAT(scratch.files("images"), testing::ElementsAre("001-s1.actual.png", "002-s2.actual.png"));
}

TEST(Markup, KeepsOddBytesAsText) {
  EXPECT_EQ(printable("a\x1b[2J\n\xff"), "a\\x1b[2J\\x0a\uFFFD");
  EXPECT_THAT(json_for_script("</script><!--"), Not(HasSubstr("<")));
}

}  // namespace
}  // namespace fxreel::test
