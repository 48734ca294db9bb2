#include <fmt/format.h>
#include <malloc.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

#include "base/job_context.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "gl/worker.hpp"

namespace fxreel {
namespace {

constexpr int exit_for_signal = 128;
constexpr int exit_for_our_bug = 70;  // EX_SOFTWARE

std::atomic<int> first_signal = 0;
// Nothing registers a callback with it, so asking it to stop is one atomic step, which a handler may take.
std::stop_source stop_on_signal;  // NOLINT(bugprone-throwing-static-initialization): only out of memory

void on_signal(int signal) {
  if (first_signal.exchange(signal) != 0) _exit(exit_for_signal + signal);  // a second one means "now"
  stop_on_signal.request_stop();
}

void handle_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // nohup has asked for hang-ups to be ignored.
    if (std::signal(signal, on_signal) == SIG_IGN && signal == SIGHUP)
      static_cast<void>(std::signal(signal, SIG_IGN));
  }
  // A closed pipe and a size limit then show as failed writes, which are reported.
  for (const int signal : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(signal, SIG_IGN));
}

/// Each frame takes and frees megabytes. Handing them back to the kernel and faulting them in again
/// would cost more than drawing a simple frame.
void keep_freed_memory() {
  // NOLINTBEGIN(concurrency-mt-unsafe): no other thread runs yet
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
  // NOLINTEND(concurrency-mt-unsafe)
}

int fail(std::string_view message, int exit_code) {
  print_message(fmt::format("fxreel: error: {}", message));
  return exit_code;
}

int run(std::vector<std::string> words) {
  try {
    const Outcome outcome = run_command_line(all_commands(), std::move(words), stop_on_signal.get_token());
    flush_results();
    if (first_signal != 0) throw Stopped();
    return static_cast<int>(outcome);
  } catch (const InvalidInput& invalid) {
    print_diagnostics(invalid.diagnostics());
    return static_cast<int>(invalid.fault());
  } catch (const Failure& failure) {
    return fail(failure.what(), static_cast<int>(failure.fault()));
  } catch (const Stopped&) {
    return fail(fmt::format("stopped by signal {}", first_signal.load()),
                exit_for_signal + first_signal.load());
  } catch (const std::bad_alloc&) {
    return fail("this host ran out of memory; try fewer --threads or a smaller size",
                static_cast<int>(Fault::host));
  } catch (const std::system_error& error) {
    return fail(fmt::format("this host refused a request: {}", error.what()), static_cast<int>(Fault::host));
  } catch (const std::exception& bug) {
    return fail(fmt::format("this is a bug in fxreel: {}", bug.what()), exit_for_our_bug);
  }
}

}  // namespace

}  // namespace fxreel

int main(int argc, char** argv) {
  fxreel::keep_freed_memory();
  fxreel::serve_if_worker({argv, argv + argc});
  fxreel::handle_signals();
  return fxreel::run({argv + 1, argv + argc});
}
