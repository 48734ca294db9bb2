#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "base/file_names.hpp"

namespace fxreel::godot {

/// Finds the files that `res://` and `uid://` name, in the project around a folder.
class ProjectPaths {
 public:
  explicit ProjectPaths(std::filesystem::path folder);

  /// Its `project.godot`, if there is one.
  const std::optional<std::filesystem::path>& settings_file() const { return settings_file_; }

  /// By the path, else by the uid, else by the end of the path. `from` is the folder of the file that links
  /// to it. Failing all, it is where the file should have been.
  std::filesystem::path find(std::string_view path, std::string_view uid, const std::filesystem::path& from);

 private:
  std::filesystem::path root() const;
  std::optional<std::filesystem::path> existing(const std::filesystem::path& folder, std::string_view name);
  std::optional<std::filesystem::path> by_uid(std::string_view uid);
  std::optional<std::filesystem::path> by_guess(std::string_view name, const std::filesystem::path& from);

  std::filesystem::path folder_;
  std::optional<std::filesystem::path> settings_file_;
  FileFinder finder_;
  std::optional<std::map<std::string, std::filesystem::path, std::less<>>> uids_;  // once one is needed
};

}  // namespace fxreel::godot
