#pragma once

#include <cstdint>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <optional>
#include <string>

#include "base/file_version.hpp"
#include "base/handle.hpp"

namespace fxreel {

/// Gives FFmpeg the bytes of a regular file; given a version, only while the file is that version.
/// It throws input `Failure`s whose message is the bare reason.
class MediaBytes {
 public:
  MediaBytes(std::filesystem::path path, const std::optional<FileVersion>& version);

  /// The callbacks of an `AVIOContext`, whose `opaque` is one of these.
  static int read(void* opaque, std::uint8_t* bytes, int most);
  static std::int64_t seek(void* opaque, std::int64_t offset, int whence);

  /// Demuxers take a failed read for damage or for the end, so ask this before believing them.
  void throw_if_failed() const;
  /// Tells whether the file had to be opened again. A new owner, link or date does no harm.
  bool confirm_version();
  std::string first_bytes() const;

 private:
  static void close_stream(std::FILE* file) { std::fclose(file); }

  void open();
  /// Nothing if the file now has another size, or changes while it is read.
  std::optional<FileVersion> version_of_equal_size() const;
  int read_unchanged(std::uint8_t* bytes, int most);

  std::filesystem::path path_;
  std::optional<FileVersion> version_;
  Handle<std::FILE, close_stream> file_;
  std::int64_t size_ = 0;
  std::int64_t place_ = 0;
  std::exception_ptr failure_;
};

}  // namespace fxreel
