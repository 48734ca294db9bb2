#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "base/correction.hpp"
#include "base/file_version.hpp"
#include "base/image.hpp"

namespace fxreel {

/// A file's whole content.
struct FileBytes {
  std::string bytes;
  Hash hash{};
};

/// How parameters get at the files that they name. Each is read once, however often it is asked for.
/// These throw an input `Failure` whose message is the bare reason.
class InputFiles {
 public:
  virtual ~InputFiles() = default;

  virtual std::shared_ptr<const Texture> texture(const std::filesystem::path& path) = 0;
  /// For an image that holds numbers rather than colours: its code values, whatever its profile says.
  virtual std::shared_ptr<const Texture> data_texture(const std::filesystem::path& path) = 0;
  virtual std::shared_ptr<const FileBytes> bytes(const std::filesystem::path& path) = 0;
  /// For a file that is too large to hold, such as footage.
  virtual FileVersion streamed(const std::filesystem::path& path) = 0;
  /// Notes that the scene being loaded uses something corrected.
  virtual void note(Correction correction) = 0;
  /// For a file that is part of the program.
  virtual void note_built_in(std::string_view path) = 0;
  /// Notes a property as another tool's file has it, so that a golden's failure can name the one that
  /// changed. `owner` is the node or the emitter, and `text` the value.
  virtual void note_property(const std::filesystem::path& file, const std::string& owner,
                             const std::string& property, const std::string& text) = 0;
};

}  // namespace fxreel
