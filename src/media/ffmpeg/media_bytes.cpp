#include "media/ffmpeg/media_bytes.hpp"

extern "C" {
#include <libavformat/avio.h>
#include <libavutil/avutil.h>
}
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include "base/failure.hpp"

namespace fxreel {

MediaBytes::MediaBytes(std::filesystem::path path, const std::optional<FileVersion>& version)
    : path_(std::move(path)), version_(version) {
  open();
}

int MediaBytes::read(void* opaque, std::uint8_t* bytes, int most) {
  auto& self = *static_cast<MediaBytes*>(opaque);
  try {
    if (!self.failure_) return self.read_unchanged(bytes, most);
  } catch (...) {
    self.failure_ = std::current_exception();  // it cannot pass through C
  }
  return AVERROR(EIO);
}

std::int64_t MediaBytes::seek(void* opaque, std::int64_t offset, int whence) {
  auto& self = *static_cast<MediaBytes*>(opaque);
  if (whence == AVSEEK_SIZE) return self.size_;
  whence &= ~AVSEEK_FORCE;
  if (whence != SEEK_SET) offset = av_sat_add64(offset, whence == SEEK_END ? self.size_ : self.place_);
  if (offset < 0) return AVERROR(EINVAL);
  return self.place_ = offset;
}

void MediaBytes::throw_if_failed() const {
  if (failure_) std::rethrow_exception(failure_);
}

bool MediaBytes::confirm_version() {
  if (!version_ || status_of_file(path_) == version_->status) return false;
  const std::optional<FileVersion> now = version_of_equal_size();
  if (!now || now->hash != version_->hash)
    throw Failure(Fault::input, "it has changed since the scene was loaded");
  version_ = now;
  open();
  return true;
}

std::string MediaBytes::first_bytes() const {
  std::array<char, 32> bytes{};
  return {bytes.data(), std::fread(bytes.data(), 1, bytes.size(), file_.get())};
}

void MediaBytes::open() {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path_, error))
    throw Failure(Fault::input, error ? error.message() : "it is not a regular file");
  std::FILE* file = std::fopen(path_.c_str(), "rbe");
  if (file == nullptr) throw Failure(Fault::input, std::generic_category().message(errno));
  file_.reset(file);
  size_ = version_ ? version_->status.size : status_of_file(path_).size;
}

std::optional<FileVersion> MediaBytes::version_of_equal_size() const {
  if (status_of_file(path_).size != size_) return std::nullopt;
  try {
    return version_of_file(path_);
  } catch (const Failure&) {
    return std::nullopt;
  }
}

/// The check follows the read, because a write changes a file's status before its bytes.
int MediaBytes::read_unchanged(std::uint8_t* bytes, int most) {
  ssize_t count = 0;
  do {
    count = ::pread(::fileno(file_.get()), bytes, static_cast<std::size_t>(most), place_);
  } while (confirm_version());
  if (count <= 0) return count < 0 ? AVERROR(EIO) : AVERROR_EOF;
  place_ += count;
  return static_cast<int>(count);
}

}  // namespace fxreel
