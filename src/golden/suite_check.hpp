#pragma once

#include <functional>

#include "golden/scene_check.hpp"
#include "golden/suite.hpp"

namespace fxreel {

/// Tests scenes, loading and simulating up to `threads` of them at once. `report` is called on this thread
/// and in the scenes' order.
void test_all(std::span<const SuiteScene> scenes, const GoldenFolder& goldens, const TestOptions& options,
              Renderer& renderer, int threads,
              const std::function<void(const SuiteScene&, SceneOutcome)>& report);

}  // namespace fxreel
