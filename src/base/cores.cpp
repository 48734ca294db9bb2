#include "base/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <string>
#include <thread>

#include "base/limits.hpp"

namespace fxreel {
namespace {

/// In cores. Where there is none, version 2 of control groups says "max" and version 1 says -1.
std::optional<double> quota_in(const std::filesystem::path& group) {
  double share = 0;
  double period = 0;
  if (!(std::ifstream(group / "cpu.max") >> share >> period)) {
    std::ifstream(group / "cpu/cpu.cfs_quota_us") >> share;
    std::ifstream(group / "cpu/cpu.cfs_period_us") >> period;
  }
  return share > 0 && period > 0 ? std::optional(share / period) : std::nullopt;
}

/// Empty in a container, which sees its own group as the top one.
std::filesystem::path own_control_group(const std::filesystem::path& root) {
  constexpr std::string_view unified = "0::/";
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (line.starts_with(unified)) return std::filesystem::path(line.substr(unified.size())).relative_path();
  }
  return {};
}

}  // namespace

std::optional<int> cpu_quota(const std::filesystem::path& root) {
  std::filesystem::path group = root / "sys/fs/cgroup";
  std::optional<double> lowest = quota_in(group);
  for (const std::filesystem::path& name : own_control_group(root)) {
    const std::optional<double> quota = quota_in(group /= name);
    if (quota && (!lowest || quota < lowest)) lowest = quota;
  }
  if (!lowest) return std::nullopt;
  return static_cast<int>(std::ceil(std::min<double>(*lowest, limits::threads)));
}

int usable_cores() {
  cpu_set_t allowed;
  const int cores = sched_getaffinity(0, sizeof(allowed), &allowed) == 0
                        ? CPU_COUNT(&allowed)
                        : std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
  return std::min(cores, cpu_quota("/").value_or(cores));
}

}  // namespace fxreel
