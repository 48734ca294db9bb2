#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace fxreel {

/// The bytes of a regular file. Throws an input `Failure` whose message is the bare reason.
std::string read_file(const std::filesystem::path& path, std::size_t most_bytes);
/// The same for a file of any size, a megabyte at a time.
void read_in_pieces(const std::filesystem::path& path, const std::function<void(std::string_view)>& take);

/// Throws such a `Failure` if a file starts as the stand-in that a checkout without Git LFS leaves.
void refuse_lfs_pointer(std::string_view start);

/// Throws now the output `Failure` that writing a file would, as far as that can be told, and leaves nothing.
void check_writable(const std::filesystem::path& destination);

/// What a file's promise to be whole outlasts.
enum class Durability {
  power_cut,  // it is on the disk before it gets its name, and its name is before `commit` returns
  crash,      // much quicker; for files that are checked against a hash whenever they are used again
};

/// A file that appears under its name whole or not at all. It is written under a hidden name beside
/// its destination, and removed unless committed. Missing folders are made. Throws output `Failure`s.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path destination);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  /// For a library that must open the file itself.
  const std::filesystem::path& temporary_path() const { return temporary_; }
  void write(std::string_view bytes);
  void commit(Durability durability = Durability::power_cut);
  [[noreturn]] void fail(std::string_view reason) const;

 private:
  [[noreturn]] void fail_with_errno() const;
  void flush_folders() const;

  std::filesystem::path destination_;
  std::filesystem::path temporary_;   // empty once committed
  std::filesystem::path old_folder_;  // the innermost on the way that was there already
  int descriptor_ = -1;
};

/// Writes a whole `AtomicFile`.
void write_file(const std::filesystem::path& destination, std::string_view bytes,
                Durability durability = Durability::power_cut);

}  // namespace fxreel
