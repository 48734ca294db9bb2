#pragma once

#include <set>

#include "cli/command.hpp"
#include "report/results.hpp"

namespace fxreel {

/// A `test` command line that records what a run has found, built up from the failures that it is to accept.
class AcceptCommand {
 public:
  /// It repeats what was typed for the `carried` options.
  AcceptCommand(const Arguments& arguments, std::span<const Option> carried,
                std::span<const std::string> paths);

  /// Takes in a result, and tells whether it is a failure that recording mends.
  bool cover(const Result& result);
  /// Quoted for a shell. Empty if it covers nothing.
  std::string line() const;

 private:
  std::vector<std::string> words_;
  std::set<std::string> flags_;  // that the failures call for
  bool covers_any_ = false;
};

}  // namespace fxreel
