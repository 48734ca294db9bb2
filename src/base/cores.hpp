#pragma once

#include <filesystem>
#include <optional>

namespace fxreel {

/// The cores that this process may run on, or its CPU quota if that is less. A container often sees all the
/// cores of a large host and may use two, and each thread costs a GL context and a frame's memory.
int usable_cores();

/// The lowest quota, in cores rounded up, of the control groups that this process is in. `root` holds `proc`
/// and `sys`.
std::optional<int> cpu_quota(const std::filesystem::path& root);

}  // namespace fxreel
