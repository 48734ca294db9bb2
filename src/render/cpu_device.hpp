#pragma once

#include "gl/driver.hpp"

namespace fxreel {

/// The quickest way to carry out plans with a driver. On a software one, the CPU draws all that it can, in
/// memory and with no lock, and hands the other passes to GLES. Which it draws depends on the pass alone.
std::unique_ptr<RenderDevice> quickest_device(const Driver& driver, Process process = Process::this_one);

}  // namespace fxreel
