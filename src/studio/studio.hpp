#pragma once

#include <functional>
#include <optional>
#include <string>

#include "base/job_context.hpp"
#include "job/events.hpp"
#include "request/requests.hpp"

namespace fxreel {

struct StudioRequest {
  std::string path = ".";  // a folder, a file or a preset
  int port = 0;            // 0 takes any that is free
  SceneOptions loading;
  DrawOptions drawing;
};

struct StudioAddresses {
  std::string page;
  std::string launch;  // leads there once, so it may stand on a command line that others can see
};

/// Serves the page on the loopback address until the context is stopped, and then throws `Stopped`.
[[noreturn]] void run_studio(const StudioRequest& request, const JobContext& context,
                             const EventHandler& tell,
                             const std::function<void(const StudioAddresses&)>& announce);

}  // namespace fxreel
