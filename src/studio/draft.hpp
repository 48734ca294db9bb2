#pragma once

#include <optional>

#include "base/file_version.hpp"
#include "json/json_edit.hpp"
#include "json/json_merge.hpp"
#include "studio/workspace.hpp"

namespace fxreel {

/// A scene's file with the changes that have not been saved. Those are also kept in a hidden file of the
/// workspace, so that they outlast the program.
class Draft {
 public:
  /// `start` is the content of a file that is not there yet. Throws `Failure`s, as do the functions that
  /// change it.
  Draft(const Workspace& workspace, const std::string& name, const std::optional<Value>& start = {});

  const std::filesystem::path& path() const { return path_; }
  /// Null if the file has never been readable.
  const Value& value() const { return value_; }
  /// As it would be saved.
  std::string text() const { return base_.value.is_null() ? "" : base_.edited_to(value_); }
  bool is_unsaved() const;
  bool is_on_disk() const { return status_.inode != 0; }
  const std::vector<Conflict>& conflicts() const { return conflicts_; }
  /// Why the file cannot be read as it is now.
  const Diagnostics& faults() const { return faults_; }

  /// Takes in what another program has saved. Tells whether there was anything.
  bool follow_file();
  /// Makes the change that leads from one value to another, whatever else has changed meanwhile.
  void change(const Value& from, const Value& to);
  void settle(std::size_t conflict, bool takes_theirs);
  /// Refuses while it would lose a change that was made to the file.
  void save();
  void revert();

 private:
  void recover();
  void keep() const;

  std::filesystem::path path_;
  std::filesystem::path recovery_;
  FileStatus status_;
  JsonFile base_;  // the file as it could last be read
  Value value_;
  std::vector<Conflict> conflicts_;
  Diagnostics faults_;
};

}  // namespace fxreel
