#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>

#include "assets/assets.hpp"

namespace fxreel {

/// Assets that add all the files that were asked of them to a set, however the work with them ends.
class WatchedAssets {
 public:
  explicit WatchedAssets(std::set<std::filesystem::path>& read) : read_(read) {}
  WatchedAssets(const WatchedAssets&) = delete;
  WatchedAssets& operator=(const WatchedAssets&) = delete;
  ~WatchedAssets() { read_.insert(assets_.wanted().begin(), assets_.wanted().end()); }

  Assets& operator*() { return assets_; }

 private:
  std::set<std::filesystem::path>& read_;
  Assets assets_;
};

/// Notices when files or folders change, appear or go. It looks at them by name twenty times a second,
/// which works when an editor saves by renaming, before a folder exists, and over a network.
class FileWatch {
 public:
  /// Call it before the files are read, so that a change made while they are in use is not missed.
  void mark();
  /// Returns once any of these differs from what it was at the mark, and has come to rest.
  /// Throws `Stopped` if the job is.
  void wait_for_change(const std::set<std::filesystem::path>& paths);

 private:
  struct Stamp {
    std::uint64_t inode = 0;  // 0 if there is no such file
    std::int64_t size = 0;
    std::int64_t changed = 0;  // nanoseconds since 1970
    bool operator==(const Stamp&) const = default;
  };
  using Stamps = std::map<std::filesystem::path, Stamp>;

  Stamps look() const;

  std::set<std::filesystem::path> paths_;
  Stamps marked_;
  std::int64_t mark_time_ = 0;
};

}  // namespace fxreel
