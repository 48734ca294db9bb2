#pragma once

#include <map>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace fxreel {

/// How a command ends when it throws nothing. A `Failure` carries its own exit code.
enum class Outcome { done = 0, check_failed = 1 };

struct Option {
  enum class Count { flag, optional, required, any, at_least_one };

  bool is_required() const { return count == Count::required || count == Count::at_least_one; }
  bool may_repeat() const { return count == Count::any || count == Count::at_least_one; }

  std::string_view names;  // "-o,--output"; without a dash it is positional
  std::string_view value;  // what help calls its value
  Count count;
  std::string_view help;
};

/// What was typed for each option of a command.
class Arguments {
 public:
  void set(const Option& option, std::vector<std::string> values) {
    values_[option.names] = std::move(values);
  }

  bool has(const Option& option) const { return !all(option).empty(); }
  std::span<const std::string> all(const Option& option) const {
    const auto found = values_.find(option.names);
    return found == values_.end() ? std::span<const std::string>() : found->second;
  }
  std::optional<std::string> one(const Option& option) const {
    return has(option) ? std::optional(all(option).back()) : std::nullopt;
  }

 private:
  std::map<std::string_view, std::vector<std::string>> values_;
};

struct Command {
  std::string_view name;
  std::string_view summary;
  std::vector<std::string_view> examples;
  std::vector<Option> options;
  Outcome (*run)(const Arguments&);
};

std::vector<Command> all_commands();
/// There must be one.
Command command_named(std::string_view name);

/// Runs the command that the words name, or prints help. Throws a usage `Failure` for bad words.
Outcome run_command_line(std::span<const Command> commands, std::vector<std::string> words,
                         std::stop_token stop);

}  // namespace fxreel
