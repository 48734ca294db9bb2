#include "base/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <random>
#include <utility>

#include "base/failure.hpp"
#include "base/job_context.hpp"

namespace fxreel {
namespace fs = std::filesystem;

namespace {

std::uintmax_t size_of_regular_file(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) throw Failure(Fault::input, error.message());
  if (fs::is_directory(status)) throw Failure(Fault::input, "it is a folder");
  if (!fs::is_regular_file(status)) throw Failure(Fault::input, "it is not a regular file");
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) throw Failure(Fault::input, error.message());
  return size;
}

std::ifstream open_to_read(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw Failure(Fault::input, std::generic_category().message(errno));
  return file;
}

std::string next_bytes(std::ifstream& file, std::size_t count) {
  std::string bytes(count, '\0');
  if (!file.read(bytes.data(), static_cast<std::streamsize>(count)))
    throw Failure(Fault::input, "it could not be read to its end");
  return bytes;
}

[[noreturn]] void fail_to_write(const fs::path& destination, std::string_view reason) {
  throw Failure(Fault::output, fmt::format("cannot write {}: {}", destination.string(), reason));
}

void check_replaceable(const fs::path& destination) {
  std::error_code error;
  const fs::file_status status = fs::status(destination, error);
  if (error == std::errc::filename_too_long) fail_to_write(destination, error.message());
  if (fs::is_directory(status) || !destination.has_filename()) fail_to_write(destination, "it is a folder");
  // A rename would replace a device or a pipe instead of writing to it.
  if (fs::exists(status) && !fs::is_regular_file(status))
    fail_to_write(destination, "it is not a regular file");
}

/// Empty for the working folder.
fs::path nearest_existing(fs::path folder) {
  std::error_code ignored;
  while (folder.has_relative_path() && !fs::exists(fs::symlink_status(folder, ignored)))
    folder = folder.parent_path();
  return folder;
}

/// Random, since workers on other hosts may share the folder and a process id.
fs::path hidden_name_in(const fs::path& folder) {
  std::random_device entropy;
  return folder / fmt::format(".fxreel-{:08x}{:08x}.part", entropy(), entropy());
}

int create_new(const fs::path& path) {
  return ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

/// Gives the error's number, or 0. Some file systems cannot flush, which is no reason to lose the work.
int flush_to_disk(int descriptor) {
  return ::fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP || errno == ENOSYS ? 0 : errno;
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t most_bytes) {
  const std::uintmax_t size = size_of_regular_file(path);
  if (size > most_bytes)
    throw Failure(Fault::input, fmt::format("it has {} bytes, and the limit is {}", size, most_bytes));
  std::ifstream file = open_to_read(path);
  return next_bytes(file, size);
}

void read_in_pieces(const fs::path& path, const std::function<void(std::string_view)>& take) {
  constexpr std::uintmax_t piece = 1U << 20U;
  const std::uintmax_t size = size_of_regular_file(path);
  std::ifstream file = open_to_read(path);
  for (std::uintmax_t done = 0; done < size; done += piece) {
    throw_if_stopped();
    take(next_bytes(file, std::min(piece, size - done)));
  }
}

void refuse_lfs_pointer(std::string_view start) {
  if (start.starts_with("version https://git-lfs"))
    throw Failure(Fault::input, R"(it is a Git LFS pointer; run "git lfs pull")");
}

void check_writable(const fs::path& destination) {
  check_replaceable(destination);
  // Only trying tells: permissions say nothing of a read-only mount, a quota or /proc.
  const fs::path probe = hidden_name_in(nearest_existing(destination.parent_path()));
  const int descriptor = create_new(probe);
  if (descriptor < 0) fail_to_write(destination, std::generic_category().message(errno));
  ::close(descriptor);
  ::unlink(probe.c_str());
}

AtomicFile::AtomicFile(fs::path destination)
    : destination_(std::move(destination)), old_folder_(nearest_existing(destination_.parent_path())) {
  check_replaceable(destination_);
  const fs::path folder = destination_.parent_path();
  std::error_code error;
  if (!folder.empty()) fs::create_directories(folder, error);
  if (error) fail(error.message());
  temporary_ = hidden_name_in(folder);
  descriptor_ = create_new(temporary_);
  if (descriptor_ < 0) fail_with_errno();
}

AtomicFile::~AtomicFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (!temporary_.empty()) ::unlink(temporary_.c_str());
}

void AtomicFile::write(
    std::string_view bytes) {  // NOLINT(readability-make-member-function-const): changes the file
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail_with_errno();
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

void AtomicFile::commit(Durability durability) {
  // This also flushes what a library wrote through a descriptor of its own.
  if (durability == Durability::power_cut && flush_to_disk(descriptor_) != 0) fail_with_errno();
  if (::close(std::exchange(descriptor_, -1)) != 0) fail_with_errno();
  if (::rename(temporary_.c_str(), destination_.c_str()) != 0) fail_with_errno();
  temporary_.clear();
  if (durability == Durability::power_cut) flush_folders();
}

/// A name is part of its folder, and the name of a new folder is part of the one around it.
void AtomicFile::flush_folders() const {
  for (fs::path folder = destination_.parent_path();; folder = folder.parent_path()) {
    // A folder that may be written but not read cannot be opened, and so not flushed.
    const int descriptor = ::open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
      const int error = flush_to_disk(descriptor);
      ::close(descriptor);
      if (error != 0) fail(std::generic_category().message(error));
    }
    if (folder == old_folder_) return;
  }
}

void AtomicFile::fail(std::string_view reason) const { fail_to_write(destination_, reason); }

void AtomicFile::fail_with_errno() const { fail(std::generic_category().message(errno)); }

void write_file(const fs::path& destination, std::string_view bytes, Durability durability) {
  AtomicFile file(destination);
  file.write(bytes);
  file.commit(durability);
}

}  // namespace fxreel
