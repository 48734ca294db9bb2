#include "golden/suite_check.hpp"

#include <atomic>
#include <future>
#include <thread>
#include "base/job_context.hpp"

namespace fxreel {

void test_all(std::span<const SuiteScene> scenes, const GoldenFolder& goldens, const TestOptions& options,
              Renderer& renderer, int threads,
              const std::function<void(const SuiteScene&, SceneOutcome)>& report) {
  std::vector<std::promise<SceneOutcome>> promises(scenes.size());
  std::vector<std::future<SceneOutcome>> outcomes;
  outcomes.reserve(scenes.size());
  for (std::promise<SceneOutcome>& promise : promises) outcomes.push_back(promise.get_future());

  std::mutex turn;
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < scenes.size(); index = next++) {
      try {
        promises[index].set_value(test_scene(scenes[index], goldens, options, renderer, turn));
      } catch (...) {
        next = scenes.size();
        promises[index].set_exception(std::current_exception());
      }
    }
  };
  std::vector<std::jthread> workers;
  try {
    while (workers.size() < std::min(scenes.size(), static_cast<std::size_t>(threads)))
      workers.emplace_back(in_this_context(work));
    for (std::size_t i = 0; i < scenes.size(); ++i) report(scenes[i], outcomes[i].get());
  } catch (...) {
    next = scenes.size();  // those under way are finished, and no other is begun
    throw;
  }
}

}  // namespace fxreel
