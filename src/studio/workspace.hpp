#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "param/value.hpp"

namespace fxreel {

/// The folder that a studio was opened on. Names are paths from it, with slashes.
class Workspace {
 public:
  explicit Workspace(const std::filesystem::path& folder);

  const std::filesystem::path& folder() const { return folder_; }

  /// Throws a usage `Failure` for a name that leads out of the folder, through a link too.
  std::filesystem::path path_of(const std::string& name) const;
  /// What to load for the name of one of its files or of a preset. Throws a usage `Failure` for any other.
  std::string scene_named(const std::string& name) const;

  /// Its own effects and then the presets, each with a `name`, a `description` and `tags`.
  Value::List library() const;
  /// The names of the files that a scene may want.
  Value::List asset_names() const;

 private:
  std::filesystem::path folder_;  // canonical
};

}  // namespace fxreel
