#include "cli/help.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "cli/preset_option.hpp"
#include "cli/shared_options.hpp"

namespace fxreel {
namespace {

bool is_listed(const Option& option, const std::vector<Option>& options) {
  return std::ranges::find(options, option.names, &Option::names) != options.end();
}

std::string help_line(std::string_view subject, std::string_view sentence) {
  return fmt::format("  {:27} {}\n", subject, sentence);
}

std::string help_line(const Option& option) {
  return help_line(fmt::format("{}{}{}{}", option.names, option.value.empty() ? "" : " ", option.value,
                               option.is_required() ? " REQUIRED" : ""),
                   option.help);
}

constexpr Option help_option{"-h,--help", "", Option::Count::flag, "Prints this help"};

}  // namespace

OptionGroups::OptionGroups(const Command& command) : own(command.options), of_scenes(with_scene_options({})) {
  own.push_back(option::presets);
  of_scenes.push_back(option::presets);
  if (!std::ranges::all_of(of_scenes, [this](const Option& option) { return is_listed(option, own); }))
    of_scenes.clear();
  std::erase_if(own, [this](const Option& option) { return is_listed(option, of_scenes); });
}

std::vector<Option> OptionGroups::all() const {
  std::vector<Option> options = own;
  options.insert(options.end(), of_scenes.begin(), of_scenes.end());
  return options;
}

std::vector<std::string> examples_of(const Command& command) {
  std::vector<std::string> lines;
  lines.reserve(command.examples.size());
  for (const std::string_view example : command.examples)
    lines.emplace_back(trimmed(fmt::format("fxreel {} {}", command.name, example)));
  return lines;
}

std::string help_for(std::span<const Command> commands) {
  std::string list;
  for (const Command& command : commands) list += help_line(command.name, command.summary);
  return fmt::format(R"(Renders 2D effects from JSON scenes, with no display or GPU.
Usage: fxreel COMMAND [OPTIONS]

Options:
{}{}
Commands:
{}
To start: fxreel new -o scene.json && fxreel render scene.json -o clip.mp4
"fxreel COMMAND --help" shows a command's options and examples.
)",
                     help_line(help_option), help_line("--version", "Prints the version"), list);
}

std::string help_for(const Command& command) {
  const OptionGroups groups(command);
  std::string usage = fmt::format("fxreel {} [OPTIONS]", command.name);
  std::string positionals;
  std::string options = help_line(help_option);
  for (const Option& option : groups.own) {
    const bool is_positional = !option.names.starts_with('-');
    (is_positional ? positionals : options) += help_line(option);
    if (!is_positional) continue;
    const std::string word = fmt::format("{}{}", option.names, option.may_repeat() ? "..." : "");
    usage += option.is_required() ? ' ' + word : " [" + word + ']';
  }
  std::string text = fmt::format("{}\nUsage: {}\n", command.summary, usage);
  if (!positionals.empty()) text += "\nPositionals:\n" + positionals;
  text += "\nOptions:\n" + options;
  if (!groups.of_scenes.empty()) text += "\nOptions of all commands that load scenes:\n";
  for (const Option& option : groups.of_scenes) text += help_line(option);
  text += "\nExamples:\n";
  for (const std::string& example : examples_of(command)) text += "  " + example + '\n';
  return text;
}

}  // namespace fxreel
