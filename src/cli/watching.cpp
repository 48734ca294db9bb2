#include "cli/watching.hpp"

#include <fmt/format.h>

#include "assets/file_watch.hpp"
#include "cli/console.hpp"
#include "cli/shared_options.hpp"

namespace fxreel {
namespace {

void work_and_show_failure(const WatchedWork& work, std::set<std::filesystem::path>& read) {
  try {
    work(read);
  } catch (const InvalidInput& invalid) {
    if (read.empty()) throw;
    print_diagnostics(invalid.diagnostics());
  } catch (const Failure& failure) {
    if (read.empty() || failure.fault() == Fault::host) throw;
    print_message(fmt::format("fxreel: error: {}", failure.what()));
  }
  flush_results();
}

}  // namespace

Outcome run_watched(const Arguments& arguments, const WatchedWork& work) {
  std::set<std::filesystem::path> read;
  if (!arguments.has(option::watch)) return work(read);
  for (FileWatch watch;; read.clear()) {
    watch.mark();
    work_and_show_failure(work, read);
    if (read.empty()) {
      throw Failure(
          Fault::usage,
          "--watch: built-in presets never change; \"fxreel new PRESET -o FILE\" gives one to edit");
    }
    if (!arguments.has(option::quiet)) print_message("watching for changes; Ctrl-C ends it");
    watch.wait_for_change(read);
  }
}

}  // namespace fxreel
