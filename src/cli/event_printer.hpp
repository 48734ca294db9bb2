#pragma once

#include "cli/progress.hpp"
#include "job/events.hpp"

namespace fxreel {

/// Prints the events that all jobs have to stderr. It must not outlive one run, so that a failure finds the
/// progress bar wiped.
class EventPrinter {
 public:
  explicit EventPrinter(const Arguments& arguments);

  void operator()(const Event& event);

 private:
  bool quiet_;
  ProgressForm form_;
  std::shared_ptr<ProgressDisplay> progress_;
};

}  // namespace fxreel
