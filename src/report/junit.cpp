#include "report/junit.hpp"

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "base/names.hpp"
#include "report/markup.hpp"

namespace fxreel {
namespace {

using Results = std::span<const Result>;

/// JUnit tells a test that could not run from one that ran and failed.
bool is_error(const Result& result) { return result.verdict <= Verdict::unmatched; }

/// XML cannot hold control characters, however they are escaped.
std::string xml_text(const std::string& text) {
  std::string shown;
  for (const std::string_view line : split(text, '\n')) shown += printable(std::string(line)) + '\n';
  shown.pop_back();
  return shown;
}

pugi::xml_node add_suite(pugi::xml_node parent, const char* element, const std::string& name,
                         Results results) {
  const auto errors = std::ranges::count_if(results, is_error);
  pugi::xml_node suite = parent.append_child(element);
  suite.append_attribute("name") = xml_text(name).c_str();
  suite.append_attribute("tests") = results.size();
  suite.append_attribute("failures") = std::ranges::count_if(results, is_failure, &Result::verdict) - errors;
  suite.append_attribute("errors") = errors;
  return suite;
}

void add_case(pugi::xml_node suite, const Result& result) {
  pugi::xml_node test = suite.append_child("testcase");
  test.append_attribute("classname") = xml_text(result.scene).c_str();
  test.append_attribute("name") =
      xml_text(result.device.empty() ? result.scene : result.name_in_scene()).c_str();
  if (!is_failure(result.verdict)) return;
  std::string text = result.message;
  for (const std::string& line : result.details) text += '\n' + line;
  if (!result.accept.empty()) text += "\nto accept it: " + result.accept;
  pugi::xml_node fault = test.append_child(is_error(result) ? "error" : "failure");
  fault.append_attribute("type") = name_of(result.verdict).c_str();
  fault.append_attribute("message") = xml_text(result.message).c_str();
  fault.text() = xml_text(text).c_str();
}

}  // namespace

std::string junit_xml(const TestRun& run) {
  pugi::xml_document document;
  const pugi::xml_node all = add_suite(document.root(), "testsuites", "fxreel", run.results);
  for (auto first = run.results.begin(); first != run.results.end();) {
    const auto last = std::find_if(first, run.results.end(),
                                   [&](const Result& result) { return result.scene != first->scene; });
    const Results of_scene(first, last);
    const pugi::xml_node suite = add_suite(all, "testsuite", first->scene, of_scene);
    for (const Result& result : of_scene) add_case(suite, result);
    first = last;
  }
  std::ostringstream xml;
  document.save(xml, "  ");
  return xml.str();
}

}  // namespace fxreel
