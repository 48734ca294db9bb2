#include "report/junit.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/names.hpp"
#include "report/markup.hpp"

namespace fxreel {
namespace {

using Results = std::span<const Result>;

/// JUnit tells a test that could not run from one that ran and failed.
bool is_error(const Result& result) { return result.verdict <= Verdict::unmatched; }

std::string counts(Results results) {
  const auto errors = std::ranges::count_if(results, is_error);
  return fmt::format(R"(tests="{}" failures="{}" errors="{}")", results.size(),
                     std::ranges::count_if(results, is_failure, &Result::verdict) - errors, errors);
}

std::string test_case(const Result& result) {
  const std::string start =
      fmt::format(R"(    <testcase classname="{}" name="{}")", escaped_markup(result.scene),
                  escaped_markup(result.device.empty() ? result.scene : result.name_in_scene()));
  if (!is_failure(result.verdict)) return start + "/>\n";
  std::string text = result.message;
  for (const std::string& line : result.details) text += '\n' + line;
  if (!result.accept.empty()) text += "\nto accept it: " + result.accept;
  return fmt::format("{0}>\n      <{1} type=\"{2}\" message=\"{3}\">{4}</{1}>\n    </testcase>\n", start,
                     is_error(result) ? "error" : "failure", name_of(result.verdict),
                     escaped_markup(result.message), escaped_markup(text));
}

}  // namespace

std::string junit_xml(const TestRun& run) {
  std::string xml = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"fxreel\" {}>\n", counts(run.results));
  for (auto first = run.results.begin(); first != run.results.end();) {
    const auto last = std::find_if(first, run.results.end(),
                                   [&](const Result& result) { return result.scene != first->scene; });
    const Results of_scene(first, last);
    xml += fmt::format("  <testsuite name=\"{}\" {}>\n", escaped_markup(first->scene), counts(of_scene));
    for (const Result& result : of_scene) xml += test_case(result);
    xml += "  </testsuite>\n";
    first = last;
  }
  return xml + "</testsuites>\n";
}

}  // namespace fxreel
