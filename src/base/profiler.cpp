#include "base/profiler.hpp"

#include <utility>

#include "base/job_context.hpp"

namespace fxreel {
namespace {

thread_local ScopedTimer* innermost_timer = nullptr;

}  // namespace

void Profiler::add(Work work, std::string_view layer, Seconds time) {
  const std::scoped_lock lock(mutex_);
  times_[std::string(layer)][work] += time;
}

std::map<std::string, Profiler::Times, std::less<>> Profiler::times() const {
  const std::scoped_lock lock(mutex_);
  return times_;
}

ScopedTimer::ScopedTimer(Work work, std::string_view layer)
    : profiler_(JobContext::current().profiler.get()), work_(work), layer_(layer) {
  if (profiler_ == nullptr) return;
  outer_ = std::exchange(innermost_timer, this);
  start_ = std::chrono::steady_clock::now();
}

ScopedTimer::~ScopedTimer() {
  if (innermost_timer != this) return;
  const Seconds elapsed = std::chrono::duration<Seconds>(std::chrono::steady_clock::now() - start_).count();
  innermost_timer = outer_;
  if (outer_ != nullptr) outer_->within_others_ += elapsed;
  profiler_->add(work_, layer_, elapsed - within_others_);
}

}  // namespace fxreel
