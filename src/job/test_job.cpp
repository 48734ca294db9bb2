#include "job/test_job.hpp"

#include <fstream>

#include "base/files.hpp"
#include "golden/paths.hpp"
#include "golden/suite_check.hpp"
#include "job/output_names.hpp"
#include "job/scene_loading.hpp"
#include "report/junit.hpp"
#include "report/markup.hpp"
#include "report/test_report.hpp"

namespace fxreel {
namespace {

TestOptions test_options_of(const TestRequest& request) {
  TestOptions options{.requests = scene_requests("", request.loading, request.drawing.level()),
                      .quality = request.drawing.level(),
                      .update = request.update,
                      .prune = request.prune,
                      .allow_blank = request.allow_blank,
                      .audit = request.audit,
                      .with_evidence = request.report.has_value()};
  options.frames = listed_frames(request.choice);
  if (request.choice.time) options.time = {*request.choice.time};
  if (options.prune && !options.update) refuse_request("{} needs {}", field::prune, field::update);
  return options;
}

/// It may replace only an earlier run's.
void check_junit_file(const std::string& file) {
  check_writable(file);
  constexpr std::size_t head_bytes = 1024;
  std::string head(head_bytes, '\0');
  const std::streamsize size = std::ifstream(file, std::ios::binary).readsome(head.data(), head_bytes);
  if (size > 0 && head.find("<testsuite") == std::string::npos)
    refuse_request("{} {}: this would overwrite a file that is not JUnit XML", field::junit, file);
}

/// So that a bad path fails now, and not after the work. A report checks its own folder.
void check_test_outputs(const TestRequest& request, const GoldenFolder& goldens) {
  for (const auto& [field, path] :
       {std::pair(field::golden, std::optional(request.golden)), std::pair(field::report, request.report),
        std::pair(field::junit, request.junit)}) {
    if (!path) continue;
    if (path->empty()) refuse_value(field, "a path", *path);
    refuse_placeholders(field, *path);
  }
  if (request.junit) check_junit_file(*request.junit);
  if (request.update && !is_there(goldens.path())) check_writable(goldens.path());
}

bool is_mended_by_recording(const Result& result) {
  // Of what is broken, only a golden picture is replaced.
  if (result.verdict == Verdict::broken) return result.frame.has_value();
  return is_failure(result.verdict) && result.verdict != Verdict::unmatched &&
         result.verdict != Verdict::unguarded;
}

void widen(Acceptance& acceptance, const Result& result) {
  acceptance.allow_blank = acceptance.allow_blank || result.is_blank;
  acceptance.prune = acceptance.prune || result.verdict == Verdict::orphan;
}

class TestSession {
 public:
  TestSession(const TestRequest& request, const EventHandler& tell, const AcceptanceWriter& write_acceptance)
      : request_(request),
        tell_(tell),
        write_acceptance_(write_acceptance),
        options_(test_options_of(request)),
        selection_{request.paths, request.filters, request.choice.shard, request.exclusions, request.update},
        goldens_(request.golden, request.root) {
    check_test_outputs(request, goldens_);
    if (request.report) report_.emplace(*request.report);
  }

  TestResult run() && {
    const Suite suite = find_suite(selection_, goldens_);
    run_.skipped = suite.skipped;
    for (const std::string& line : suite.skipped) tell_(event::Note{printable("skipped " + line)});
    for (const Result& result : suite.unmatched) add({.results = {result}}, {});
    if (!suite.scenes.empty()) test_each(suite.scenes);
    // A path that finds nothing may be a checkout that lacks it, and then nothing should be removed for it.
    const Sweep sweep = suite.unmatched.empty() ? options_.sweep() : Sweep::report_all;
    std::vector<Orphan> lost = sweep_lost_scenes(goldens_, selection_, suite, sweep);
    has_lost_scenes_ = !lost.empty();
    add({.orphans = std::move(lost)}, {});
    if (accept_all_) run_.accept = write_acceptance_(*accept_all_);

    TestResult result{.advice = advice()};
    if (!faults_.empty() && faults_.size() == run_.results.size()) result.fault = faults_.front();
    if (request_.junit) write_file(*request_.junit, junit_xml(run_));
    if (report_) {
      result.report = report_->write(run_);
      report_->remove_earlier_pictures();
    }
    result.run = std::move(run_);
    return result;
  }

 private:
  void test_each(const std::vector<SuiteScene>& scenes) {
    const std::unique_ptr<Renderer> renderer =
        make_renderer(request_.drawing, tell_, AllowedDrivers::software);
    run_.driver = renderer->driver().fingerprint();
    tell_(event::Note{"drawing with " + run_.driver});
    test_all(
        scenes, goldens_, options_, *renderer, JobContext::current().threads,
        [this](const SuiteScene& scene, SceneOutcome outcome) { add(std::move(outcome), {scene.path}); });
  }

  /// Adds those of orphans, and gives each that recording mends its command. They share one, as a scene is
  /// recorded whole.
  void settle_failures(SceneOutcome& outcome, Acceptance accept) {
    std::vector<std::size_t> mended;
    const auto offer = [&](std::size_t index) {
      if (!is_mended_by_recording(outcome.results[index])) return;
      if (!accept_all_) accept_all_.emplace();
      for (Acceptance* each : {&accept, &*accept_all_}) widen(*each, outcome.results[index]);
      mended.push_back(index);
    };
    for (std::size_t i = 0; i < outcome.results.size(); ++i) offer(i);
    for (const Orphan& orphan : outcome.orphans) {
      if (!is_failure(orphan, request_)) continue;
      outcome.results.push_back({.scene = orphan.file.string(),
                                 .verdict = Verdict::orphan,
                                 .message = "an orphan: " + orphan.reason});
      if (orphan.kind == Orphan::Kind::unused) offer(outcome.results.size() - 1);
    }
    for (const std::size_t index : mended) outcome.results[index].accept = write_acceptance_(accept);
  }

  void add(SceneOutcome outcome, Acceptance accept) {
    settle_failures(outcome, std::move(accept));
    if (outcome.lacks_timeline) ++scenes_without_timeline_;
    if (outcome.fault) faults_.push_back(*outcome.fault);
    tell_(event::SceneTested{outcome});
    for (Result& result : outcome.results) {
      run_.results.push_back(std::move(result));
      if (report_) report_->take_evidence(run_);
    }
    run_.orphans.insert(run_.orphans.end(), outcome.orphans.begin(), outcome.orphans.end());
  }

  std::vector<std::string> advice() const {
    std::vector<std::string> lines;
    if (run_.count(Verdict::missing) > 0 && !is_there(goldens_.path()))
      lines.push_back(fmt::format("there is no folder {}; if the goldens are recorded, check {}",
                                  goldens_.path().string(), field::golden));
    if (!report_ &&
        run_.count(Verdict::differs) + run_.count(Verdict::state_changed) + run_.count(Verdict::wrong_size) >
            0)
      lines.emplace_back(fmt::format("{} DIR shows the pictures", field::report));
    if (!run_.accept.empty())
      lines.push_back("if all the changes are meant, this records them: " + run_.accept);
    if (scenes_without_timeline_ > 0) {
      lines.push_back(
          fmt::format("only the frames were checked of {} with version 1 goldens; {} adds the "
                      "timeline, sound and variants",
                      counted(scenes_without_timeline_, "scene"), field::update));
    }
    if (!options_.prune && has_lost_scenes_) {
      lines.emplace_back(
          fmt::format("a scene is gone: if it was renamed, move its goldens likewise; else {} {} removes "
                      "them",
                      field::update, field::prune));
    }
    return lines;
  }

  const TestRequest& request_;
  const EventHandler& tell_;
  const AcceptanceWriter& write_acceptance_;
  TestOptions options_;
  Selection selection_;
  GoldenFolder goldens_;
  std::optional<Acceptance> accept_all_;
  bool has_lost_scenes_ = false;
  std::size_t scenes_without_timeline_ = 0;
  std::optional<TestReport> report_;
  TestRun run_;
  std::vector<Fault> faults_;  // of the scenes that could not be tested
};

}  // namespace

bool is_failure(const Orphan& orphan, const TestRequest& request) {
  return request.fail_on_orphans && !orphan.removed && orphan.kind != Orphan::Kind::doubtful;
}

TestResult test_scenes(const TestRequest& request, const JobContext& context, const EventHandler& tell,
                       const AcceptanceWriter& write_acceptance) {
  const JobContext::Binding bound(context);
  return TestSession(request, tell, write_acceptance).run();
}

}  // namespace fxreel
