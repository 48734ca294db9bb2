#pragma once

#include "cli/command.hpp"

// What `--help` and the man page share.

namespace fxreel {

/// A command's options, by where they are listed.
struct OptionGroups {
  explicit OptionGroups(const Command& command);
  std::vector<Option> all() const;

  std::vector<Option> own;
  std::vector<Option> of_scenes;  // all that the commands which load a scene share, or none
};

/// Whole command lines.
std::vector<std::string> examples_of(const Command& command);

/// The texts of `--help`, which completion reads too. CLI11's own layout changes from release to release.
std::string help_for(std::span<const Command> commands);
std::string help_for(const Command& command);

}  // namespace fxreel
