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

/// Every `ScopedTimer` of a job whose context has one adds to it.
class Profiler {
 public:
  using Times = std::map<Work, Seconds>;

  void add(Work work, std::string_view layer, Seconds time);
  /// By layer; the empty name has what belongs to none.
  std::map<std::string, Times, std::less<>> times() const;

 private:
  mutable std::mutex mutex_;
  std::map<std::string, Times, std::less<>> times_;
};

/// Times its scope, less the scopes of other timers within it. With no profiler it does nothing.
class ScopedTimer {
 public:
  explicit ScopedTimer(Work work, std::string_view layer = {});
  ScopedTimer(const ScopedTimer&) = delete;
  ScopedTimer& operator=(const ScopedTimer&) = delete;
  ~ScopedTimer();

 private:
  Profiler* profiler_;
  Work work_;
  std::string_view layer_;
  ScopedTimer* outer_ = nullptr;
  std::chrono::steady_clock::time_point start_;
  Seconds within_others_ = 0;
};

}  // namespace fxreel
