#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

#include "base/job_context.hpp"

namespace fxreel {

/// Calls `work` with each number below `count`, on the job's threads and in any order. It throws what a call
/// threw.
template <class Work>
void in_parallel(std::size_t count, const Work& work) {
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    try {
      for (std::size_t i = next++; i < count; i = next++) {
        throw_if_stopped();
        work(i);
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> helpers(
      std::clamp<std::size_t>(count, 1, static_cast<std::size_t>(JobContext::current().threads)) - 1);
  for (std::future<void>& helper : helpers)
    helper = std::async(std::launch::async, in_this_context(take_turns));
  take_turns();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace fxreel
