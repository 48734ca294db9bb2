#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "base/files.hpp"
#include "cli/accept_command.hpp"
#include "cli/console.hpp"
#include "cli/help.hpp"
#include "cli/output_pattern.hpp"
#include "cli/progress.hpp"
#include "cli/result_lines.hpp"
#include "cli/shared_options.hpp"
#include "golden/paths.hpp"
#include "golden/suite_check.hpp"
#include "json/json.hpp"
#include "report/junit.hpp"
#include "report/markup.hpp"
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

TestOptions options_of(const Arguments& arguments, Quality quality) {
  TestOptions options{.requests = scene_requests(arguments, ""),
                      .time = time_of(arguments),
                      .quality = quality,
                      .update = arguments.has(update_option),
                      .prune = arguments.has(prune_option),
                      .allow_blank = arguments.has(blank_option),
                      .audit = arguments.has(audit_option),
                      .with_evidence = arguments.has(report_option)};
  if (const auto list = arguments.one(frames_option)) options.frames = parse_frame_list(*list);
  if (options.frames && options.time) throw Failure(Fault::usage, "give --frames or --time, not both");
  if (options.prune && !options.update) throw Failure(Fault::usage, "--prune needs --update");
  return options;
}

Selection selection_of(const Arguments& arguments) {
  const std::span<const std::string> paths = arguments.all(paths_option);
  const std::span<const std::string> filters = arguments.all(filter_option);
  const std::span<const std::string> exclusions = arguments.all(exclude_option);
  return {{paths.begin(), paths.end()},
          {filters.begin(), filters.end()},
          Shard::parse(arguments.one(shard_option).value_or("0/1")),
          {exclusions.begin(), exclusions.end()},
          arguments.has(update_option)};
}

/// Those that decide what is recorded, and where. Any new option is among them unless it is listed here.
std::vector<Option> recording_options() {
  constexpr std::array others{paths_option, filter_option,  exclude_option, shard_option, update_option,
                              prune_option, orphans_option, blank_option,   audit_option, report_option,
                              junit_option, option::json,   option::quiet};
  std::vector<Option> options = OptionGroups(test_command()).all();
  std::erase_if(options, [&others](const Option& option) {
    return std::ranges::find(others, option.names, &Option::names) != others.end();
  });
  return options;
}

AcceptCommand command_for_run(const Arguments& arguments) {
  std::vector<Option> options = recording_options();
  options.insert(options.end(), {filter_option, exclude_option, shard_option});
  return {arguments, options, arguments.all(paths_option)};
}

/// It may replace only an earlier run's.
void check_junit_file(const std::string& file) {
  check_writable(file);
  constexpr std::size_t head_bytes = 1024;
  std::string head(head_bytes, '\0');
  const std::streamsize size = std::ifstream(file, std::ios::binary).readsome(head.data(), head_bytes);
  if (size > 0 && head.find("<testsuite") == std::string::npos)
    throw Failure(Fault::usage,
                  fmt::format("--junit {}: this would overwrite a file that is not JUnit XML", file));
}

/// So that a bad path fails now, and not after the work. A report checks its own folder.
void check_outputs(const Arguments& arguments, const GoldenFolder& goldens) {
  for (const Option& output : {golden_option, report_option, junit_option}) {
    for (const std::string& path : arguments.all(output)) {
      if (path.empty()) refuse_value(output, "a path", path);
      refuse_placeholders(output, path);
    }
  }
  if (const auto file = arguments.one(junit_option)) check_junit_file(*file);
  if (arguments.has(update_option) && !is_there(goldens.path())) check_writable(goldens.path());
}

class TestSession {
 public:
  explicit TestSession(const Arguments& arguments)
      : arguments_(arguments),
        drawing_(arguments),
        options_(options_of(arguments, drawing_.quality)),
        selection_(selection_of(arguments)),
        goldens_(arguments.one(golden_option).value_or(""), arguments.one(root_option)),
        quiet_(arguments.has(option::quiet)),
        json_(arguments.has(option::json)),
        accept_all_(command_for_run(arguments)) {
    check_outputs(arguments, goldens_);
    if (const auto folder = arguments.one(report_option)) report_.emplace(*folder);
  }

  Outcome run() {
    const Suite suite = find_suite(selection_, goldens_);
    run_.skipped = suite.skipped;
    for (const std::string& line : suite.skipped) note("skipped " + line);
    for (const Result& result : suite.unmatched) add({.results = {result}}, command_for_run(arguments_));
    if (!suite.scenes.empty()) test_scenes(suite.scenes);
    // A path that finds nothing may be a checkout that lacks it, and then nothing should be removed for it.
    const Sweep sweep = suite.unmatched.empty() ? options_.sweep() : Sweep::report_all;
    std::vector<Orphan> lost = sweep_lost_scenes(goldens_, selection_, suite, sweep);
    has_lost_scenes_ = !lost.empty();
    add({.orphans = std::move(lost)}, command_for_run(arguments_));
    run_.accept = accept_all_.line();
    finish();
    if (!faults_.empty() && faults_.size() == run_.results.size())
      throw Failure(faults_.front(), "no scene could be tested");
    return run_.failures() == 0 ? Outcome::done : Outcome::check_failed;
  }

 private:
  void note(const std::string& line) const {
    if (!quiet_) print_message(printable(line));
  }

  void test_scenes(const std::vector<SuiteScene>& scenes) {
    const std::unique_ptr<Renderer> renderer = drawing_.make_renderer(Drivers::software);
    run_.driver = renderer->driver().fingerprint();
    note("drawing with " + run_.driver);
    test_all(scenes, goldens_, options_, *renderer, drawing_.threads,
             [this](const SuiteScene& scene, SceneOutcome outcome) {
               add(std::move(outcome), {arguments_, recording_options(), std::span(&scene.path, 1)});
             });
  }

  /// Adds those of orphans, and gives each that recording mends its command. They share one, as a scene is
  /// recorded whole.
  void settle_failures(SceneOutcome& outcome, AcceptCommand accept) {
    std::vector<std::size_t> mended;
    const auto offer = [&](std::size_t index) {
      if (accept.cover(outcome.results[index]) && accept_all_.cover(outcome.results[index]))
        mended.push_back(index);
    };
    for (std::size_t i = 0; i < outcome.results.size(); ++i) offer(i);
    for (const Orphan& orphan : outcome.orphans) {
      if (!fails(orphan)) continue;
      outcome.results.push_back({.scene = orphan.file.string(),
                                 .verdict = Verdict::orphan,
                                 .message = "an orphan: " + orphan.reason});
      if (orphan.kind == Orphan::Kind::unused) offer(outcome.results.size() - 1);
    }
    for (const std::size_t index : mended) outcome.results[index].accept = accept.line();
  }

  bool fails(const Orphan& orphan) const {
    return arguments_.has(orphans_option) && !orphan.removed && orphan.kind != Orphan::Kind::doubtful;
  }

  void add(SceneOutcome outcome, AcceptCommand accept) {
    settle_failures(outcome, std::move(accept));
    if (outcome.lacks_timeline) ++scenes_without_timeline_;
    print_diagnostics(outcome.warnings);
    if (!json_) {
      print_result(lines_of_scene(outcome.results, quiet_));
      for (const Orphan& orphan : outcome.orphans)
        print_result(quiet_ || fails(orphan) ? "" : line_of(orphan));
      flush_results();
    }
    if (outcome.fault) {
      faults_.push_back(*outcome.fault);
      for (const std::string& line : outcome.results.front().details) print_message(printable(line));
    }
    for (Result& result : outcome.results) {
      run_.results.push_back(std::move(result));
      if (report_) report_->take_evidence(run_);
    }
    run_.orphans.insert(run_.orphans.end(), outcome.orphans.begin(), outcome.orphans.end());
  }

  void finish() const {
    if (json_) {
      print_result(to_json(as_json(run_)));
    } else if (!quiet_) {
      print_result(fmt::format("{}, in {:.2f} s\n", tally(run_), seconds_since(start_)));
    }
    flush_results();
    if (const auto file = arguments_.one(junit_option)) write_file(*file, junit_xml(run_));
    for (const std::string& line : advice()) note(line);
    if (!report_) return;
    note("the report is " + report_->write(run_).string());
    report_->remove_earlier_pictures();
  }

  /// What to do next.
  std::vector<std::string> advice() const {
    std::vector<std::string> lines;
    if (run_.count(Verdict::missing) > 0 && !is_there(goldens_.path()))
      lines.push_back(fmt::format("there is no folder {}; if the goldens are recorded, check --golden",
                                  goldens_.path().string()));
    if (!report_ &&
        run_.count(Verdict::differs) + run_.count(Verdict::state_changed) + run_.count(Verdict::wrong_size) >
            0)
      lines.emplace_back("--report DIR shows the pictures");
    if (!run_.accept.empty())
      lines.push_back("if all the changes are meant, this records them: " + run_.accept);
    if (scenes_without_timeline_ > 0) {
      lines.push_back(
          fmt::format("only the frames were checked of {} with version 1 goldens; --update adds the "
                      "timeline, sound and variants",
                      counted(scenes_without_timeline_, "scene")));
    }
    if (!options_.prune && has_lost_scenes_) {
      lines.emplace_back(
          "a scene is gone: if it was renamed, move its goldens likewise; else --update --prune removes "
          "them");
    }
    return lines;
  }

  const Arguments& arguments_;
  RenderOptions drawing_;
  TestOptions options_;
  Selection selection_;
  GoldenFolder goldens_;
  bool quiet_;
  bool json_;
  AcceptCommand accept_all_;
  bool has_lost_scenes_ = false;
  std::size_t scenes_without_timeline_ = 0;
  std::optional<TestReport> report_;
  TestRun run_;
  std::vector<Fault> faults_;  // of the scenes that could not be tested
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

Outcome run_test(const Arguments& arguments) { return TestSession(arguments).run(); }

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
