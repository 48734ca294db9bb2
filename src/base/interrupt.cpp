#include "base/interrupt.hpp"

#include <atomic>

namespace fxreel {
namespace {

std::atomic<int> waiting_signal{0};

}  // namespace

bool request_interrupt(int signal) noexcept { return waiting_signal.exchange(signal) == 0; }

void throw_if_interrupted() {
  if (const int signal = waiting_signal.load(std::memory_order_relaxed); signal != 0)
    throw Interrupted(signal);
}

}  // namespace fxreel
