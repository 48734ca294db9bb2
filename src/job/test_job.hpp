#pragma once

#include "golden/scene_check.hpp"
#include "job/common.hpp"

namespace fxreel {

/// What to record again so that some failures pass.
struct Acceptance {
  std::optional<std::string> scene;  // its path; without one, all that the request selects
  bool allow_blank = false;
  bool prune = false;
};

/// How the front end's user would ask for that, such as a command line.
using AcceptanceWriter = std::function<std::string(const Acceptance&)>;

struct TestResult {
  TestRun run;
  std::vector<std::string> advice;  // what to do next
  std::optional<std::filesystem::path> report;
  std::optional<Fault> fault;  // if no scene could be tested: that of the first
};

/// Whether an orphan counts as a failure, and so is among the results too.
bool is_failure(const Orphan& orphan, const TestRequest& request);

/// Checks scenes against their goldens, or records them, and writes the reports. Throws `Failure` or
/// `Stopped`.
TestResult test_scenes(const TestRequest& request, const JobContext& context, const EventHandler& tell,
                       const AcceptanceWriter& write_acceptance);

}  // namespace fxreel
