#include "base/profiler.hpp"

#include <utility>

namespace fxreel {
namespace {

Profiler* open_sheet = nullptr;
thread_local ScopedTimer* innermost_stopwatch = nullptr;

}  // namespace

Profiler::Profiler() { open_sheet = this; }
Profiler::~Profiler() { open_sheet = nullptr; }
bool Profiler::is_open() { return open_sheet != nullptr; }

void Profiler::add(Work work, std::string_view layer, Seconds time) {
  const std::scoped_lock lock(mutex_);
  times_[std::string(layer)][work] += time;
}

std::map<std::string, Profiler::Times, std::less<>> Profiler::times() const {
  const std::scoped_lock lock(mutex_);
  return times_;
}

ScopedTimer::ScopedTimer(Work work, std::string_view layer) : work_(work), layer_(layer) {
  if (open_sheet == nullptr) return;
  outer_ = std::exchange(innermost_stopwatch, this);
  start_ = std::chrono::steady_clock::now();
}

ScopedTimer::~ScopedTimer() {
  if (innermost_stopwatch != this) return;
  const Seconds elapsed = std::chrono::duration<Seconds>(std::chrono::steady_clock::now() - start_).count();
  innermost_stopwatch = outer_;
  if (outer_ != nullptr) outer_->within_others_ += elapsed;
  if (open_sheet != nullptr) open_sheet->add(work_, layer_, elapsed - within_others_);
}

}  // namespace fxreel
