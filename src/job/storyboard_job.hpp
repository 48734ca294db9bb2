#pragma once

#include "base/job_context.hpp"
#include "job/events.hpp"
#include "request/requests.hpp"

namespace fxreel {

struct StoryboardResult {
  std::size_t shots = 0;
  std::vector<std::string> rows;  // their labels
};

/// Throws `Failure` or `Stopped`.
StoryboardResult run_storyboard(const StoryboardRequest& request, const JobContext& context,
                                const EventHandler& tell);

}  // namespace fxreel
