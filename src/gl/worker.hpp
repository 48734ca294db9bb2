#pragma once

#include <span>

namespace fxreel {

/// A program that draws must call this first, since it starts itself again as its workers. In a worker it
/// never returns.
void serve_if_worker(std::span<char*> arguments);

}  // namespace fxreel
