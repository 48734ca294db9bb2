#pragma once

#include <string>

#include "base/profiler.hpp"
#include "param/value.hpp"

namespace fxreel {

// Both give milliseconds a frame, by stage and by layer, the costliest layer first.
std::string stats_table(const Profiler& sheet, std::size_t frames);
Value stats_value(const Profiler& sheet, std::size_t frames);

}  // namespace fxreel
