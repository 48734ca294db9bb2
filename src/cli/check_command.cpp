#include <fmt/format.h>

#include <algorithm>

#include "cli/console.hpp"
#include "cli/shared_options.hpp"
#include "json/json.hpp"
#include "stores/store_rules.hpp"

namespace fxreel {
namespace {

constexpr Option clip_option{"CLIP", "", Option::Count::required, "A finished clip, from any program"};

bool all_passed(const std::vector<RuleVerdict>& verdicts) {
  return std::ranges::all_of(verdicts, &RuleVerdict::passed);
}

Value verdicts_value(const TargetChoice& choice, const std::vector<RuleVerdict>& verdicts) {
  Value::List rules;
  for (const RuleVerdict& verdict : verdicts) {
    rules.emplace_back(Value::Object{{"rule", verdict.rule},
                                     {"passed", verdict.passed},
                                     {"found", verdict.found},
                                     {"wanted", verdict.wanted}});
  }
  return Value::Object{{"target", choice.label()},
                       {"dated", choice.target.dated},
                       {"passed", all_passed(verdicts)},
                       {"rules", rules}};
}

std::string verdict_lines(const std::vector<RuleVerdict>& verdicts, bool only_failures) {
  std::string text;
  for (const RuleVerdict& verdict : verdicts) {
    if (verdict.passed && only_failures) continue;
    const bool says_it_all = verdict.found == verdict.wanted;
    text += fmt::format("{}  {:<13} {}{}\n", verdict.passed ? "pass" : "FAIL", verdict.rule, verdict.found,
                        says_it_all ? "" : fmt::format(" (wanted: {})", verdict.wanted));
  }
  return text;
}

Outcome run_check(const Arguments& arguments) {
  if (!arguments.has(option::target))
    throw Failure(Fault::usage, "check needs --target NAME; \"fxreel list targets\" shows them");
  const TargetTable table = target_table_of(scene_options_of(arguments));
  std::vector<TargetChoice> choices;
  for (const std::string& name : arguments.all(option::target)) choices.push_back(table.choose(name));
  const std::string clip = arguments.all(clip_option).back();
  const ClipFacts facts = read_clip_facts(clip);

  const bool quiet = arguments.has(option::quiet);
  bool passed = true;
  Value::List results;
  std::string text;
  for (const TargetChoice& choice : choices) {
    const std::vector<RuleVerdict> verdicts = judge_clip(choice, facts);
    passed = passed && all_passed(verdicts);
    results.push_back(verdicts_value(choice, verdicts));
    if (quiet && all_passed(verdicts)) continue;
    const std::string dated = choice.target.dated.empty() ? "" : ", as of " + choice.target.dated;
    text += fmt::format("{}{}: keeps {} of {} of {}{}\n", verdict_lines(verdicts, quiet), clip,
                        std::ranges::count_if(verdicts, &RuleVerdict::passed),
                        counted(verdicts.size(), "rule"), choice.label(), dated);
  }
  print_result(arguments.has(option::json)
                   ? to_json(Value::Object{{"clip", clip}, {"passed", passed}, {"targets", results}})
                   : text);
  return passed ? Outcome::done : Outcome::check_failed;
}

}  // namespace

Command check_command() {
  return {"check",
          "Check a finished clip against a store's rules",
          {"trailer.mp4 --target steam", "preview.mov --target app-store-iphone:portrait --json"},
          {clip_option, option::target, option::target_file, option::json, option::quiet},
          run_check};
}

}  // namespace fxreel
