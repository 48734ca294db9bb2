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
/// names, and enters no folder twice, since links may lead in a circle.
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

/// A file's JSON. Nothing if it cannot be read or parsed, which loading it will then report.
std::optional<Value> peek_at(const std::filesystem::path& file);

/// Whether a search should look at a file, by its ending.
bool may_hold_a_scene(const std::filesystem::path& file);

/// Why a search passes over such a file: "it is a sprite atlas". Nothing for a damaged one, or a scene with
/// a misspelt key, so that these fail instead.
std::optional<std::string> reason_to_pass_over(const std::filesystem::path& file);

}  // namespace fxreel
