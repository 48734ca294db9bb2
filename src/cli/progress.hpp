#pragma once

#include <chrono>
#include <string>

#include "base/units.hpp"

namespace fxreel {

/// Shows on stderr how far a job is: a bar on a terminal, elsewhere a plain line now and then.
class ProgressDisplay {
 public:
  ProgressDisplay(std::string label, std::size_t total);
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  /// Wipes the bar.
  ~ProgressDisplay();

  void update(std::size_t done);

 private:
  std::string label_;
  std::size_t total_;
  bool on_terminal_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Seconds last_shown_ = 0;
};

inline Seconds seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace fxreel
