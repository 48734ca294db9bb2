#include "base/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <random>
#include <utility>

#include "base/failure.hpp"
#include "base/interrupt.hpp"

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
    throw_if_interrupted();
    take(next_bytes(file, std::min(piece, size - done)));
  }
}

void refuse_lfs_pointer(std::string_view start) {
  if (start.starts_with("version https://git-lfs"))
    throw Failure(Fault::input, R"(it is a Git LFS pointer; run "git lfs pull")");
}

AtomicFile::AtomicFile(fs::path destination) : destination_(std::move(destination)) {
  std::error_code error;
  const fs::file_status status = fs::status(destination_, error);
  if (fs::is_directory(status)) fail("it is a folder");
  // A rename would replace a device or a pipe instead of writing to it.
  if (fs::exists(status) && !fs::is_regular_file(status)) fail("it is not a regular file");
  const fs::path folder = destination_.parent_path();
  if (!folder.empty()) {
    fs::create_directories(folder, error);
    if (error) fail(error.message());
  }
  // Random, since workers on other hosts may share the folder and a process id.
  std::random_device entropy;
  temporary_ = folder / fmt::format(".fxreel-{:08x}{:08x}.part", entropy(), entropy());
  descriptor_ = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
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

void AtomicFile::commit() {
  if (::close(std::exchange(descriptor_, -1)) != 0) fail_with_errno();
  if (::rename(temporary_.c_str(), destination_.c_str()) != 0) fail_with_errno();
  temporary_.clear();
}

void AtomicFile::fail(std::string_view reason) const {
  throw Failure(Fault::output, fmt::format("cannot write {}: {}", destination_.string(), reason));
}

void AtomicFile::fail_with_errno() const { fail(std::generic_category().message(errno)); }

void write_file(const fs::path& destination, std::string_view bytes) {
  AtomicFile file(destination);
  file.write(bytes);
  file.commit();
}

}  // namespace fxreel
