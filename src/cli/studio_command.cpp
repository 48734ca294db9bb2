#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <thread>

#include "cli/console.hpp"
#include "cli/event_printer.hpp"
#include "cli/shared_options.hpp"
#include "studio/studio.hpp"

namespace fxreel {

namespace {

constexpr Option studio_path{"PATH", "", Option::Count::optional,
                             "A scene, a preset, an importable file or a folder (default: this folder)"};
constexpr Option port_option{"--port", "N", Option::Count::optional,
                             "The port to listen on (default: any that is free)"};
constexpr Option no_open_option{"--no-open", "", Option::Count::flag, "Does not start a browser"};

/// It says nothing if there is none, since the address has been printed.
void open_in_browser(std::string address) {
  std::string program = "xdg-open";
  const std::array<char*, 3> words{program.data(), address.data(), nullptr};
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  pid_t child = 0;
  const bool has_started =
      posix_spawnp(&child, program.c_str(), &actions, nullptr, words.data(), environ) == 0;
  posix_spawn_file_actions_destroy(&actions);
  if (has_started) std::thread([child] { waitpid(child, nullptr, 0); }).detach();
}

Outcome run_studio_command(const Arguments& arguments) {
  const StudioRequest request{arguments.one(studio_path).value_or("."),
                              number_of(arguments, port_option, 0, 65'535).value_or(0),
                              scene_options_of(arguments), draw_options_of(arguments)};
  run_studio(request, job_context_of(arguments), EventPrinter(arguments),
             [&arguments](const StudioAddresses& addresses) {
               print_result(addresses.page + '\n');
               flush_results();
               if (!arguments.has(option::quiet))
                 print_message("the studio is at that address; press Ctrl+C to stop it");
               if (!arguments.has(no_open_option)) open_in_browser(addresses.launch);
             });
}

}  // namespace

Command studio_command() {
  return {"studio",
          "Edit a scene in the browser, with a live picture and a timeline",
          {"scene.json", "effects --port 8000 --no-open"},
          with_scene_options({studio_path, port_option, no_open_option}),
          run_studio_command};
}

}  // namespace fxreel
