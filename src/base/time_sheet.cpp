#include "base/time_sheet.hpp"

#include <utility>

namespace fxreel {
namespace {

TimeSheet* open_sheet = nullptr;
thread_local Stopwatch* innermost_stopwatch = nullptr;

}  // namespace

TimeSheet::TimeSheet() { open_sheet = this; }
TimeSheet::~TimeSheet() { open_sheet = nullptr; }
bool TimeSheet::is_open() { return open_sheet != nullptr; }

void TimeSheet::add(Work work, std::string_view layer, Seconds time) {
  const std::scoped_lock lock(mutex_);
  times_[std::string(layer)][work] += time;
}

std::map<std::string, TimeSheet::Times, std::less<>> TimeSheet::times() const {
  const std::scoped_lock lock(mutex_);
  return times_;
}

Stopwatch::Stopwatch(Work work, std::string_view layer) : work_(work), layer_(layer) {
  if (open_sheet == nullptr) return;
  outer_ = std::exchange(innermost_stopwatch, this);
  start_ = std::chrono::steady_clock::now();
}

Stopwatch::~Stopwatch() {
  if (innermost_stopwatch != this) return;
  const Seconds elapsed = std::chrono::duration<Seconds>(std::chrono::steady_clock::now() - start_).count();
  innermost_stopwatch = outer_;
  if (outer_ != nullptr) outer_->within_others_ += elapsed;
  if (open_sheet != nullptr) open_sheet->add(work_, layer_, elapsed - within_others_);
}

}  // namespace fxreel
