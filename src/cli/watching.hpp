#pragma once

#include <filesystem>
#include <functional>
#include <set>

#include "cli/command.hpp"

namespace fxreel {
namespace option {

constexpr Option watch{"--watch", "", Option::Count::flag,
                       "Stays, and works again whenever a file that it read is saved"};

}  // namespace option

/// One round of a command's work. It adds the files and folders that it reads, even if it then throws.
using WatchedWork = std::function<Outcome(std::set<std::filesystem::path>& read)>;

/// Does the work once or, with `--watch`, after each change until a signal comes. A failure that saving a
/// file might mend is then shown, and watching goes on.
Outcome run_watched(const Arguments& arguments, const WatchedWork& work);

}  // namespace fxreel
