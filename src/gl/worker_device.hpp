#pragma once

#include <memory>

#include "gl/driver.hpp"

namespace fxreel {

/// A software driver needs no threads of its own where each core has a worker.
enum class DriverThreads { none, all };

/// Draws in a worker process, which it starts when there is work. After any failure the worker is ended, and
/// its targets are lost. A user's shader that crashes it, or passes its time limit, is an input `Failure`.
std::unique_ptr<OpenDevice> worker_device(DriverInfo driver, DriverThreads threads);

}  // namespace fxreel
