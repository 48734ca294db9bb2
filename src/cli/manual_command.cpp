#include <fmt/core.h>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"

namespace fxreel {
namespace {

/// One line of text, which roff must neither take for a request nor prettify.
std::string roff_line(std::string_view text) {
  std::string escaped = replace_all(std::string(text), "\\", "\\e");
  escaped = replace_all(replace_all(std::move(escaped), "-", "\\-"), "'", "\\(aq");
  return fmt::format("\\&{}\n", escaped);
}

std::string roff_section(const Command& command) {
  std::string text = fmt::format(".SS {}\n{}", command.name, roff_line(fmt::format("{}.", command.summary)));
  for (const Option& option : command.options) {
    const std::string names = replace_all(std::string(option.names), ",", ", ");
    text +=
        ".TP\n.B " + roff_line(trimmed(fmt::format("{} {}", names, option.value))) + roff_line(option.help);
  }
  text += ".PP\n.EX\n";
  for (const std::string_view example : command.examples)
    text += roff_line(fmt::format("fxreel {} {}", command.name, example));
  return text + ".EE\n";
}

Outcome run_manual(const Arguments& /*arguments*/) {
  std::string sections;
  for (const Command& command : all_commands()) sections += roff_section(command);
  const std::string page =
      replace_all(std::string(embedded_file("src/cli/manual.roff")), "@RELEASE@", release());
  print_result(replace_all(page, "@COMMANDS@\n", sections));
  return Outcome::done;
}

}  // namespace

Command manual_command() { return {"manual", "Print the man page", {"| man -l -"}, {}, run_manual}; }

}  // namespace fxreel
