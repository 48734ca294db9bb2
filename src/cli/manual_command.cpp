#include <fmt/format.h>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/help.hpp"

namespace fxreel {
namespace {

/// One line of text, which roff must neither take for a request nor prettify.
std::string roff_line(std::string_view text) {
  std::string escaped = replace_all(std::string(text), "\\", "\\e");
  escaped = replace_all(replace_all(std::move(escaped), "-", "\\-"), "'", "\\(aq");
  return fmt::format("\\&{}\n", escaped);
}

std::string roff_options(const std::vector<Option>& options) {
  std::string text;
  for (const Option& option : options) {
    const std::string names = replace_all(std::string(option.names), ",", ", ");
    text +=
        ".TP\n.B " + roff_line(trimmed(fmt::format("{} {}", names, option.value))) + roff_line(option.help);
  }
  return text;
}

std::string roff_section(const Command& command) {
  const OptionGroups options(command);
  std::string text = fmt::format(".SS {}\n{}", command.name, roff_line(fmt::format("{}.", command.summary)));
  if (!options.of_scenes.empty()) text += roff_line("It also takes the SCENE OPTIONS below.");
  text += roff_options(options.own) + ".PP\n.EX\n";
  for (const std::string& example : examples_of(command)) text += roff_line(example);
  return text + ".EE\n";
}

Outcome run_manual(const Arguments& /*arguments*/) {
  std::string sections;
  for (const Command& command : all_commands()) sections += roff_section(command);
  std::string page = replace_all(std::string(embedded_file("src/cli/manual.roff")), "@RELEASE@", release());
  page = replace_all(std::move(page), "@SCENE_OPTIONS@\n",
                     roff_options(OptionGroups(command_named("render")).of_scenes));
  print_result(replace_all(std::move(page), "@COMMANDS@\n", sections));
  return Outcome::done;
}

}  // namespace

Command manual_command() { return {"manual", "Print the man page", {"| man -l -"}, {}, run_manual}; }

}  // namespace fxreel
