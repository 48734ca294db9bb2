#include <algorithm>

#include "cli/command.hpp"

namespace fxreel {

// Each is defined in the command's own file.
Command render_command();
Command validate_command();
Command inspect_command();
Command test_command();
Command diff_command();
Command check_command();
Command preview_command();
Command import_command();
Command new_command();
Command list_command();
Command schema_command();
Command doctor_command();
Command encode_command();
Command manual_command();
Command beats_command();
Command storyboard_command();
Command studio_command();

std::vector<Command> all_commands() {
  return {render_command(), encode_command(), validate_command(), inspect_command(), test_command(),
          diff_command(),   check_command(),  preview_command(),  studio_command(),  storyboard_command(),
          beats_command(),  import_command(), new_command(),      list_command(),    schema_command(),
          manual_command(), doctor_command()};
}

Command command_named(std::string_view name) {
  const std::vector<Command> commands = all_commands();
  return *std::ranges::find(commands, name, &Command::name);
}

}  // namespace fxreel
