#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "base/failure.hpp"
#include "base/job_context.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/help.hpp"
#include "cli/preset_option.hpp"

namespace fxreel {
namespace {

void declare(CLI::App& app, const Option& option) {
  const std::string names(option.names);
  if (option.count == Option::Count::flag) {
    app.add_flag(names);
    return;
  }
  CLI::Option* declared = app.add_option(names)->type_name(std::string(option.value))->expected(1);
  declared->required(option.is_required());
  if (option.may_repeat()) {
    declared->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    if (!names.starts_with('-')) declared->expected(1, -1)->allow_extra_args();
  }
}

void declare(CLI::App& app, const Command& command) {
  CLI::App* declared = app.add_subcommand(std::string(command.name));
  for (const Option& option : OptionGroups(command).all()) declare(*declared, option);
}

/// Says which word is wrong and what was probably meant, which the library does not.
void refuse_leftovers(const CLI::App& parsed, const Command& command) {
  const std::vector<std::string> leftovers = parsed.remaining();
  const auto word = std::ranges::find_if(leftovers, [](const std::string& each) { return each != "--"; });
  if (word == leftovers.end()) return;
  std::vector<std::string> known;
  for (const Option& option : OptionGroups(command).all())
    known.emplace_back(split(option.names, ',').back());
  if (!word->starts_with('-')) {
    const CLI::Option* output = parsed.get_option_no_throw("--output");
    const bool lacks_output = output != nullptr && output->count() == 0;
    throw Failure(Fault::usage, fmt::format("{} does not expect \"{}\"{}", command.name, *word,
                                            lacks_output ? "; if it is the output, put -o before it" : ""));
  }
  const std::string typed = word->substr(0, word->find('='));
  throw Failure(Fault::usage,
                fmt::format("{} has no option {}{}", command.name, typed, suggestion(typed, known)));
}

std::string flag_for(std::string_view field) {
  return field == "output" ? "-o" : "--" + replace_all(std::string(field), "_", "-");
}

}  // namespace

Outcome run_command_line(std::span<const Command> commands, std::vector<std::string> words,
                         std::stop_token stop) {
  CLI::App app("", "fxreel");
  app.set_version_flag("--version", fmt::format("fxreel {}", release()));
  app.require_subcommand(1)->allow_extras();
  std::vector<std::string> names;
  for (const Command& command : commands) {
    declare(app, command);
    names.emplace_back(command.name);
  }

  if (!words.empty() && words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }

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
    print_result(command != commands.end() ? help_for(*command) : help_for(commands));
    return Outcome::done;
  } catch (const CLI::CallForVersion& version) {
    print_result(fmt::format("{}\n", version.what()));
    return Outcome::done;
  } catch (const CLI::ParseError& error) {
    // A required option is most often missing because it is misspelt.
    if (command != commands.end()) refuse_leftovers(*app.get_subcommand(first), *command);
    throw Failure(Fault::usage, fmt::format("{}; see \"fxreel {} --help\"", error.what(), first));
  }

  const CLI::App& parsed = *app.get_subcommand(first);
  refuse_leftovers(parsed, *command);
  refuse_leftovers(app, *command);
  Arguments arguments;
  for (const Option& option : OptionGroups(*command).all()) {
    arguments.set(option, parsed.get_option(std::string(split(option.names, ',').back()))->results());
  }
  const JobContext::Binding bound(
      {.stop = std::move(stop), .preset_folders = preset_folders_of(arguments), .spell = flag_for});
  return command->run(arguments);
}

}  // namespace fxreel
