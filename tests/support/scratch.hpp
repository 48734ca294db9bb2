#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/image.hpp"

namespace fxreel::test {

/// A temporary folder for one test.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const std::filesystem::path& folder() const { return folder_; }
  std::string path(const std::string& name) const { return (folder_ / name).string(); }
  /// These return the file's full path.
  std::string write(const std::string& name, std::string_view bytes) const;
  std::string write(const std::string& name, const Image& image) const;

  std::string read(const std::string& name) const;
  Image read_image(const std::string& name) const;
  /// Every file below a folder, sorted and relative to it: hidden ones too, but not the records of frames.
  std::vector<std::string> files(const std::string& name = ".") const;

 private:
  std::filesystem::path folder_;
};

std::filesystem::path build_folder();
/// A path in the project's source tree.
std::string project_path(const std::string& name);
std::string contents_of(const std::string& path);

}  // namespace fxreel::test
