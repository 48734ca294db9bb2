#include "cli/preset_option.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "cli/console.hpp"

namespace fxreel {

std::vector<std::filesystem::path> preset_folders_of(const Arguments& arguments) {
  std::vector<std::filesystem::path> folders;
  std::error_code ignored;
  for (const std::string& folder : arguments.all(option::presets)) {
    if (!std::filesystem::is_directory(folder, ignored))
      throw Failure(Fault::usage, fmt::format("--presets: \"{}\" is not a folder", folder));
    folders.emplace_back(folder);
  }
  const char* variable = std::getenv("FXREEL_PRESETS");  // NOLINT(concurrency-mt-unsafe): one thread
  for (const std::string_view folder : split(variable != nullptr ? variable : "", ':')) {
    if (std::filesystem::is_directory(folder, ignored)) {
      folders.emplace_back(folder);
    } else if (!folder.empty()) {
      print_message(fmt::format("FXREEL_PRESETS: warning: \"{}\" is not a folder", folder));
    }
  }
  return folders;
}

}  // namespace fxreel
