#include "base/file_version.hpp"

#include <sys/stat.h>

#include "base/failure.hpp"
#include "base/files.hpp"

namespace fxreel {

FileStatus status_of_file(const std::filesystem::path& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return {};
  return {status.st_ino, status.st_size, status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec};
}

FileVersion version_of_file(const std::filesystem::path& path) {
  const FileStatus before = status_of_file(path);
  Hasher hasher;
  read_in_pieces(path, [&hasher](std::string_view piece) { hasher.add(piece); });
  if (status_of_file(path) != before) throw Failure(Fault::input, "it is still being written");
  return {hasher.finish(), before};
}

}  // namespace fxreel
