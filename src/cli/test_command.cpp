#include <fmt/format.h>

#include "cli/console.hpp"
#include "cli/event_printer.hpp"
#include "cli/help.hpp"
#include "cli/result_lines.hpp"
#include "cli/shared_options.hpp"
#include "job/test_job.hpp"
#include "json/json.hpp"
#include "report/markup.hpp"
#include "report/shell_line.hpp"
#include "report/test_report.hpp"

namespace fxreel {
namespace {

using Count = Option::Count;

constexpr Option paths_option{"PATH", "", Count::at_least_one,
                              "Scenes, folders of them, patterns, or presets' names"};
constexpr Option golden_option{"--golden", "DIR", Count::required, "The folder of goldens"};
constexpr Option update_option{"--update", "", Count::flag, "Records the goldens instead of checking them"};
constexpr Option prune_option{"--prune", "", Count::flag,
                              "With --update, removes recorded goldens that no test uses"};
constexpr Option orphans_option{"--fail-on-orphans", "", Count::flag,
                                "Fails if there is a golden that no test uses"};
constexpr Option blank_option{"--allow-blank", "", Count::flag,
                              "Lets --update record a frame of one flat colour"};
constexpr Option filter_option{"--filter", "PATTERN", Count::any,
                               "Only scenes with such a name: fire, weather, 'boss_*'"};
constexpr Option exclude_option{"--exclude", "PATTERN", Count::any, "Leaves out scenes with such a name"};
constexpr Option audit_option{"--audit", "", Count::flag,
                              "Hides each layer in turn, and fails if no golden notices"};
constexpr Option report_option{"--report", "DIR", Count::optional,
                               "Writes index.html, junit.xml and results.json there"};
constexpr Option junit_option{"--junit", "FILE", Count::optional, "Writes JUnit XML"};
constexpr Option frames_option{"--frames", "LIST", Count::optional,
                               "Which frames, such as 0,30,90 (default: the scene's test.times, or three)"};
constexpr Option shard_option{"--shard", "I/N", Count::optional,
                              "Only share I of N of the scenes, with I from 0"};
constexpr Option root_option{
    "--root", "DIR", Count::optional,
    "Names scenes from here (default: the folder that holds both them and the goldens)"};

TestRequest test_request_of(const Arguments& arguments) {
  return {.paths = values_of(arguments, paths_option),
          .filters = values_of(arguments, filter_option),
          .exclusions = values_of(arguments, exclude_option),
          .golden = arguments.one(golden_option).value_or(""),
          .root = arguments.one(root_option),
          .loading = scene_options_of(arguments),
          .drawing = draw_options_of(arguments),
          .choice = frame_options_of(arguments, frames_option, shard_option),
          .update = arguments.has(update_option),
          .prune = arguments.has(prune_option),
          .fail_on_orphans = arguments.has(orphans_option),
          .allow_blank = arguments.has(blank_option),
          .audit = arguments.has(audit_option),
          .report = arguments.one(report_option),
          .junit = arguments.one(junit_option)};
}

/// Those that decide what is recorded, and where. Any new option is among them unless it is listed here.
std::vector<Option> recording_options() {
  constexpr std::array others{paths_option, filter_option,  exclude_option, shard_option, update_option,
                              prune_option, orphans_option, blank_option,   audit_option, report_option,
                              junit_option, option::json,   option::quiet};
  std::vector<Option> options = OptionGroups(command_named("test")).all();
  std::erase_if(options, [&others](const Option& option) {
    return std::ranges::find(others, option.names, &Option::names) != others.end();
  });
  return options;
}

/// It repeats what was typed, quoted for a shell.
std::string command_that_accepts(const Acceptance& acceptance, const Arguments& arguments) {
  std::vector<Option> carried = recording_options();
  if (!acceptance.scene) carried.insert(carried.end(), {filter_option, exclude_option, shard_option});
  std::vector<std::string> words{"fxreel", "test"};
  for (const std::string& path :
       acceptance.scene ? std::vector{*acceptance.scene} : values_of(arguments, paths_option))
    words.push_back(path.starts_with('-') ? "./" + path : path);
  for (const Option& option : carried) {
    for (const std::string& value : arguments.all(option)) {
      words.emplace_back(split(option.names, ',').back());
      if (option.count == Option::Count::flag) continue;
      if (value.starts_with('-')) {  // which would read as another option
        words.back() += '=' + value;
      } else {
        words.push_back(value);
      }
    }
  }
  words.emplace_back(update_option.names);
  if (acceptance.allow_blank) words.emplace_back(blank_option.names);
  if (acceptance.prune) words.emplace_back(prune_option.names);
  return shell_line(words);
}

void print_tested(const SceneOutcome& outcome, const TestRequest& request, const Arguments& arguments) {
  const bool quiet = arguments.has(option::quiet);
  print_diagnostics(outcome.warnings);
  if (!arguments.has(option::json)) {
    print_result(lines_of_scene(outcome.results, quiet));
    for (const Orphan& orphan : outcome.orphans)
      print_result(quiet || is_failure(orphan, request) ? "" : line_of(orphan));
    flush_results();
  }
  if (!outcome.fault) return;
  for (const std::string& line : outcome.results.front().details) print_message(printable(line));
}

Outcome run_test(const Arguments& arguments) {
  const auto start = std::chrono::steady_clock::now();
  const TestRequest request = test_request_of(arguments);
  const EventHandler tell = [&, print = EventPrinter(arguments)](const Event& event) mutable {
    print(event);
    if (const auto* tested = std::get_if<event::SceneTested>(&event))
      print_tested(tested->outcome, request, arguments);
  };
  const TestResult result =
      test_scenes(request, job_context_of(arguments), tell,
                  [&](const Acceptance& each) { return command_that_accepts(each, arguments); });
  if (arguments.has(option::json)) {
    print_result(to_json(as_json(result.run)));
  } else if (!arguments.has(option::quiet)) {
    print_result(fmt::format("{}, in {:.2f} s\n", tally(result.run), seconds_since(start)));
  }
  flush_results();
  for (const std::string& line : result.advice) tell(event::Note{printable(line)});
  if (result.report) tell(event::Note{printable("the report is " + result.report->string())});
  if (result.fault) throw Failure(*result.fault, "no scene could be tested");
  return result.run.failures() == 0 ? Outcome::done : Outcome::check_failed;
}

}  // namespace

Command test_command() {
  return {"test",
          "Check scenes against golden images, or record them",
          {"effects --golden goldens --update", "effects --golden goldens --report report",
           "effects --golden goldens --update --prune --filter 'fire*'",
           "effects --golden goldens --audit --shard 0/4"},
          with_scene_options({paths_option, golden_option, update_option, prune_option, orphans_option,
                              blank_option, filter_option, exclude_option, audit_option, report_option,
                              junit_option, frames_option, option::time, shard_option, root_option}),
          run_test};
}

}  // namespace fxreel
