#pragma once

#include <exception>

namespace fxreel {

/// Unwinds the work after a signal, so that temporary files are removed on the way out.
struct Interrupted : std::exception {
  explicit Interrupted(int signal_number) : signal(signal_number) {}
  int signal;
};

/// Safe in a signal handler. Returns false if an interrupt was already waiting.
bool request_interrupt(int signal) noexcept;

/// Long loops call this.
void throw_if_interrupted();

}  // namespace fxreel
