#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "param/value.hpp"

// For commands that take folders and patterns.

namespace fxreel {

/// Finds the files that may be scenes, at any depth and in the order of their names. It passes over hidden
/// names and `node_modules`, and enters no folder twice, since links may lead in a circle.
class FolderSearch {
 public:
  struct Unreadable {
    std::filesystem::path folder;
    std::string reason;
  };
  struct Result {
    std::vector<std::filesystem::path> files;
    std::vector<Unreadable> unreadable;
  };

  /// `avoided` is the command's own output.
  explicit FolderSearch(std::filesystem::path avoided) : avoided_(std::move(avoided)) {}

  Result below(const std::filesystem::path& folder);
  /// By their canonical names.
  const std::set<std::filesystem::path>& entered() const { return entered_; }

 private:
  void search(const std::filesystem::path& folder, Result& result);

  std::filesystem::path avoided_;
  std::set<std::filesystem::path> entered_;
};

/// What a shell would make of a pattern.
std::vector<std::filesystem::path> expand_pattern(const std::string& pattern);

/// A file's JSON. Nothing if it cannot be read or parsed.
std::optional<Value> peek_at(const std::filesystem::path& file);

}  // namespace fxreel
