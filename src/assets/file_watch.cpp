#include "assets/file_watch.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <thread>
#include <utility>

#include "base/job_context.hpp"

namespace fxreel {
namespace {

std::int64_t nanoseconds_of(const timespec& time) { return time.tv_sec * 1'000'000'000 + time.tv_nsec; }

void pause_watching() {
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  throw_if_stopped();
}

}  // namespace

FileWatch::Stamps FileWatch::look() const {
  Stamps stamps;
  for (const std::filesystem::path& path : paths_) {
    struct stat status {};
    stamps[path] = ::stat(path.c_str(), &status) == 0
                       ? Stamp{status.st_ino, status.st_size, nanoseconds_of(status.st_ctim)}
                       : Stamp{};
  }
  return stamps;
}

void FileWatch::mark() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME_COARSE, &now);  // the clock that files are stamped with
  mark_time_ = nanoseconds_of(now);
  marked_ = look();
}

void FileWatch::wait_for_change(const std::set<std::filesystem::path>& paths) {
  paths_ = paths;
  Stamps seen = look();
  // Of a file that was unknown at the mark, only its own time can tell.
  const bool changed_in_use = std::ranges::any_of(seen, [this](const auto& file) {
    const auto known = marked_.find(file.first);
    return known != marked_.end() ? known->second != file.second : file.second.changed >= mark_time_;
  });
  while (!changed_in_use && look() == seen) pause_watching();
  do {
    seen = look();
    pause_watching();
  } while (look() != seen);
}

}  // namespace fxreel
