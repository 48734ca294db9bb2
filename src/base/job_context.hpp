#pragma once

#include <exception>
#include <filesystem>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

namespace fxreel {

class Profiler;

/// What a front end gives a job besides its request. The job binds it to each thread that works for it, so
/// that the deepest loop can ask whether to stop, and two jobs in one process share nothing.
struct JobContext {
  /// Binds a context to this thread for as long as it lives.
  class Binding;

  /// That of this thread. Without one, a default that never stops.
  static const JobContext& current();

  std::stop_token stop;
  int threads = 1;  // frames in work at once, and the threads of each encoder and decoder
  /// Each `NAME.json` in these is a preset. An earlier folder hides a later one's, and all hide built-in
  /// ones.
  std::vector<std::filesystem::path> preset_folders;
  /// How the user writes a field of a request, for messages. Without it, they give the field's own name.
  std::function<std::string(std::string_view field)> spell;
  std::shared_ptr<Profiler> profiler;  // may be null
};

class JobContext::Binding {
 public:
  explicit Binding(JobContext context);
  Binding(const Binding&) = delete;
  Binding& operator=(const Binding&) = delete;
  ~Binding();

 private:
  JobContext context_;
  const JobContext* outer_;
};

/// For starting a thread: the same work, under this thread's context.
template <class Work>
auto in_this_context(Work work) {
  return [work = std::move(work), context = JobContext::current()](
             auto... arguments) mutable -> std::invoke_result_t<Work&, decltype(arguments)...> {
    const JobContext::Binding bound(context);
    return work(arguments...);
  };
}

/// Unwinds a job that was asked to stop, so that temporary files are removed on the way out.
struct Stopped : std::exception {};

/// Long loops call this.
void throw_if_stopped();

}  // namespace fxreel
