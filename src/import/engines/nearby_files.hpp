#pragma once

#include <optional>
#include <span>

#include "param/input_files.hpp"
#include "param/value.hpp"

namespace fxreel {

/// Looks around an effect for files that only the game's code knows the place of. Each result is a text that
/// names a file from the effect's folder.
class NearbyFiles {
 public:
  /// `where` is in the effect's file.
  NearbyFiles(const Location& where, InputFiles& files) : source_(where.source), files_(files) {}

  /// From a path on its author's machine, or an address: in the effect's folder and then in the one above, by
  /// its last part, by ever more of its parts, and in `images`.
  std::optional<Value> close_by(std::string_view path, const Location& where);
  /// By its last part, anywhere in the folder called `assets` that holds the effect.
  std::optional<Value> among_assets(std::string_view path, const Location& where);
  /// All with one of some endings in those folders, and then among those assets.
  std::vector<Value> ending_in(std::span<const std::string_view> endings, const Location& where);

 private:
  const std::vector<std::filesystem::path>& assets();

  std::shared_ptr<const Source> source_;
  InputFiles& files_;
  std::optional<std::vector<std::filesystem::path>> assets_;
};

/// What follows the last slash or backslash.
std::string last_part_of(std::string_view path);

}  // namespace fxreel
