#pragma once

#include <cstdint>
#include <filesystem>

#include "base/hash.hpp"

namespace fxreel {

/// What the file system tells of a file. No write to it, and no other file in its place, leaves this the
/// same.
struct FileStatus {
  std::uint64_t inode = 0;  // 0 if there is no such file
  std::int64_t size = 0;
  std::int64_t changed = 0;  // nanoseconds since 1970
  bool operator==(const FileStatus&) const = default;
};

FileStatus status_of_file(const std::filesystem::path& path);

/// The content of a file that is too large to hold. It still has that content while it has that status.
struct FileVersion {
  Hash hash{};
  FileStatus status;
};

/// Reads the file through. Throws an input `Failure` whose message is the bare reason.
FileVersion version_of_file(const std::filesystem::path& path);

}  // namespace fxreel
