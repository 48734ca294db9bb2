#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace fxreel {

/// Finds files by names that were written on Windows or macOS, where case and the spelling of accents do not
/// count. It lists each folder once, so it is for one thread and does not see later changes.
class FileFinder {
 public:
  /// The file of that very name; else the one with backslashes taken for slashes; else the only namesake of
  /// that. Failing all, a path that leads nowhere.
  std::filesystem::path find(const std::filesystem::path& folder, std::string_view name);
  /// In order, all that differ from `folder / name` only in the case or spelling of the name's parts.
  std::vector<std::filesystem::path> namesakes(const std::filesystem::path& folder,
                                               const std::filesystem::path& name);

 private:
  using Listing = std::multimap<std::string, std::filesystem::path>;  // by caseless name

  const Listing& listing_of(const std::filesystem::path& folder);

  std::map<std::filesystem::path, Listing> listings_;
};

/// The same for one name on the command line.
std::filesystem::path file_named(std::string_view name);

}  // namespace fxreel
