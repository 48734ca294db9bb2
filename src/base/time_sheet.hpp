#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "base/units.hpp"

namespace fxreel {

/// The stages that a frame goes through, in order, and waiting for a turn at a software driver.
enum class Work { simulate, sample, compose, draw, splat, read_back, compress, write, wait };
constexpr std::string_view names_of(Work) {
  return "simulate sample compose draw splat read_back compress write wait";
}

/// While one lives, every `Stopwatch` on any thread adds to it. Make it before those threads start.
class TimeSheet {
 public:
  using Times = std::map<Work, Seconds>;

  TimeSheet();
  TimeSheet(const TimeSheet&) = delete;
  TimeSheet& operator=(const TimeSheet&) = delete;
  ~TimeSheet();

  static bool is_open();
  void add(Work work, std::string_view layer, Seconds time);
  /// By layer; the empty name has what belongs to none.
  std::map<std::string, Times, std::less<>> times() const;

 private:
  mutable std::mutex mutex_;
  std::map<std::string, Times, std::less<>> times_;
};

/// Times its scope, less the scopes of other stopwatches within it. With no sheet open it does nothing.
class Stopwatch {
 public:
  explicit Stopwatch(Work work, std::string_view layer = {});
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;
  ~Stopwatch();

 private:
  Work work_;
  std::string_view layer_;
  Stopwatch* outer_ = nullptr;
  std::chrono::steady_clock::time_point start_;
  Seconds within_others_ = 0;
};

}  // namespace fxreel
