#pragma once

#include <memory>

#include "gl/driver.hpp"

namespace fxreel {

/// Draws in a worker process, which it starts when there is work. After any failure the worker is ended, and
/// its targets are lost. A user's shader that crashes it, or passes its time limit, is an input `Failure`.
std::unique_ptr<RenderDevice> worker_device(DriverInfo driver);

}  // namespace fxreel
