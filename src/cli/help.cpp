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

}  // namespace fxreel
