#include "report/results.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/names.hpp"

namespace fxreel {
namespace {

double rounded(double number) { return std::round(number * 1e4) / 1e4; }

Value text_or_null(const std::string& text) { return text.empty() ? Value() : Value(text); }

Value as_json(const Difference& difference) {
  return Value::Object{{"compared", difference.compared},
                       {"changed", difference.changed},
                       {"differing", difference.differing},
                       {"channel", difference.channel},
                       {"perceptual", rounded(difference.perceptual)},
                       {"density", rounded(difference.density)},
                       {"worst", Value::List{difference.worst.x, difference.worst.y}}};
}

}  // namespace

std::string Result::name_in_scene() const {
  if (of_timeline) return device + "/timeline";
  return frame ? fmt::format("{}/{:05}", device, *frame) : device;
}

std::string Result::name() const { return device.empty() ? scene : scene + '/' + name_in_scene(); }

std::size_t TestRun::count(Verdict verdict) const {
  return static_cast<std::size_t>(std::ranges::count(results, verdict, &Result::verdict));
}

std::size_t TestRun::failures() const {
  return static_cast<std::size_t>(std::ranges::count_if(results, is_failure, &Result::verdict));
}

std::string tally(const TestRun& run) {
  std::string text;
  if (const std::size_t failed = run.failures(); failed > 0) text += fmt::format("{} failed, ", failed);
  if (const std::size_t recorded = run.count(Verdict::recorded); recorded > 0)
    text += fmt::format("{} recorded, ", recorded);
  return text + fmt::format("{} passed", run.count(Verdict::passed));
}

Value as_json(const Result& result) {
  return Value::Object{{"scene", result.scene},
                       {"device", text_or_null(result.device)},
                       {"variant", text_or_null(result.variant)},
                       {"timeline", result.of_timeline},
                       {"frame", result.frame ? Value(*result.frame) : Value()},
                       {"time", result.frame ? Value(rounded(result.time)) : Value()},
                       {"passed", !is_failure(result.verdict)},
                       {"verdict", name_of(result.verdict)},
                       {"message", result.message},
                       {"details", Value::List(result.details.begin(), result.details.end())},
                       {"difference", result.difference ? as_json(*result.difference) : Value()},
                       {"accept", text_or_null(result.accept)}};
}

Value as_json(const TestRun& run) {
  Value::List results;
  for (const Result& result : run.results) results.push_back(as_json(result));
  Value::List orphans;
  for (const Orphan& orphan : run.orphans) {
    orphans.emplace_back(Value::Object{
        {"file", orphan.file.string()}, {"reason", orphan.reason}, {"removed", orphan.removed}});
  }
  return Value::Object{{"passed", run.failures() == 0},
                       {"counts", Value::Object{{"failed", run.failures()},
                                                {"recorded", run.count(Verdict::recorded)},
                                                {"passed", run.count(Verdict::passed)}}},
                       {"driver", run.driver},
                       {"accept", text_or_null(run.accept)},
                       {"results", results},
                       {"orphans", orphans},
                       {"skipped", Value::List(run.skipped.begin(), run.skipped.end())}};
}

}  // namespace fxreel
