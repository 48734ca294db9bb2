#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/preset_option.hpp"

namespace fxreel {
namespace {

std::vector<Option> all_options_of(const Command& command) {
  std::vector<Option> options = command.options;
  options.push_back(option::presets);
  return options;
}

void declare(CLI::App& app, const Option& option) {
  const std::string names(option.names);
  const std::string help(option.help);
  if (option.count == Option::Count::flag) {
    app.add_flag(names, help);
    return;
  }
  CLI::Option* declared = app.add_option(names, help)->type_name(std::string(option.value))->expected(1);
  declared->required(option.count == Option::Count::required || option.count == Option::Count::at_least_one);
  if (option.count == Option::Count::any || option.count == Option::Count::at_least_one) {
    declared->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    if (!names.starts_with('-')) declared->expected(1, -1)->allow_extra_args();
  }
}

void declare(CLI::App& app, const Command& command) {
  CLI::App* declared = app.add_subcommand(std::string(command.name), std::string(command.summary));
  for (const Option& option : all_options_of(command)) declare(*declared, option);
  std::string examples = "Examples:";
  for (const std::string_view example : command.examples)
    examples += fmt::format("\n  fxreel {} {}", command.name, example);
  declared->footer(examples);
}

/// Says which word is wrong and what was probably meant, which the library does not.
void refuse_leftovers(const CLI::App& parsed, const Command& command) {
  const std::vector<std::string> leftovers = parsed.remaining();
  const auto word = std::ranges::find_if(leftovers, [](const std::string& each) { return each != "--"; });
  if (word == leftovers.end()) return;
  if (!word->starts_with('-'))
    throw Failure(Fault::usage, fmt::format("{} does not expect \"{}\"", command.name, *word));
  std::vector<std::string> known;
  for (const Option& option : all_options_of(command)) known.emplace_back(split(option.names, ',').back());
  const std::string typed = word->substr(0, word->find('='));
  throw Failure(Fault::usage,
                fmt::format("{} has no option {}{}", command.name, typed, suggestion(typed, known)));
}

}  // namespace

Outcome run_command_line(std::span<const Command> commands, std::vector<std::string> words) {
  CLI::App app("Renders 2D effects from JSON scenes, with no display or GPU.", "fxreel");
  app.set_version_flag("--version", fmt::format("fxreel {}", release()));
  app.require_subcommand(1)->allow_extras();
  std::vector<std::string> names;
  for (const Command& command : commands) {
    declare(app, command);
    names.emplace_back(command.name);
  }
  app.footer("\"fxreel COMMAND --help\" shows a command's options and examples.");

  const std::string first = words.empty() ? "" : words.front();
  const auto command = std::ranges::find(commands, first, &Command::name);
  if (command == commands.end() && first != "-h" && first != "--help" && first != "--version") {
    throw Failure(Fault::usage,
                  (first.empty() ? "no command given" : fmt::format("unknown command \"{}\"", first)) +
                      suggestion_or_choices(first, names));
  }
  try {
    std::ranges::reverse(words);  // as the library wants them
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    print_result(app.help());
    return Outcome::done;
  } catch (const CLI::CallForVersion& version) {
    print_result(fmt::format("{}\n", version.what()));
    return Outcome::done;
  } catch (const CLI::ParseError& error) {
    throw Failure(Fault::usage, fmt::format("{}; see \"fxreel {} --help\"", error.what(), first));
  }

  const CLI::App& parsed = *app.get_subcommand(first);
  refuse_leftovers(parsed, *command);
  refuse_leftovers(app, *command);
  Arguments arguments;
  for (const Option& option : all_options_of(*command)) {
    arguments.set(option, parsed.get_option(std::string(split(option.names, ',').back()))->results());
  }
  use_preset_option(arguments);
  return command->run(arguments);
}

}  // namespace fxreel
