#pragma once

#include <mutex>

#include "studio/draft.hpp"
#include "studio/exporter.hpp"
#include "studio/viewer.hpp"

namespace fxreel {

/// The scene that is open, with its draft and what was last loaded of it. For any thread. Its functions throw
/// `Failure`s, and those that change it give its new state; see page/types.ts.
class Session {
 public:
  Session(const Workspace& workspace, SceneOptions view) : workspace_(workspace), view_(std::move(view)) {}

  /// A file of the workspace, or a preset. What cannot be edited in place gets a scene that overrides it.
  Value open(const std::string& name);
  Value create(const std::string& name);
  /// Takes in files that have been saved. It gives only the export's status if `known` is still the revision.
  Value state(std::int64_t known);
  Value change(const Value& from, const Value& to);
  Value settle(std::size_t conflict, bool takes_theirs);
  Value save();
  Value revert();
  /// Either may be "".
  Value view(const std::string& device, const std::string& variant);

  /// With `starts`, it first saves, so that the command line that it gives does the same.
  Value export_as(const ExportOrder& order, bool starts);
  void cancel_export();

  /// Throws if no scene has loaded.
  std::shared_ptr<const Showing> showing() const;

 private:
  Draft& draft();
  Value begin(const std::string& name, std::string original, const std::optional<Value>& start);
  bool shows_original() const { return !original_.empty() && !draft_->is_on_disk() && !draft_->is_unsaved(); }
  Value reloaded();
  Value whole_state() const;

  const Workspace& workspace_;
  mutable std::mutex mutex_;
  SceneOptions view_;
  std::string name_;      // of the draft's file
  std::string original_;  // the name of what that overrides, if it is new
  std::optional<Draft> draft_;
  std::unique_ptr<Assets> assets_;  // kept until one of its files changes
  std::map<std::filesystem::path, FileStatus> watched_;
  std::shared_ptr<SnapshotStore> snapshots_;
  std::shared_ptr<const Showing> showing_;
  Value outline_;
  Diagnostics diagnostics_;
  std::int64_t revision_ = 0;
  Exporter exporter_;
};

}  // namespace fxreel
