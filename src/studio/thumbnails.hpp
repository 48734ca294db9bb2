#pragma once

#include <map>
#include <mutex>

#include "base/file_version.hpp"
#include "render/renderer.hpp"
#include "request/requests.hpp"

namespace fxreel {

/// Small moving pictures of effects, each a PNG with its frames side by side. For any thread.
class Thumbnails {
 public:
  static constexpr PixelSize frame_size{168, 112};
  static constexpr int frames = 16;

  explicit Thumbnails(const DrawOptions& options) : options_(options) {}

  /// For a file or a preset. Throws `Failure`s.
  std::string strip_of(const std::string& scene);

 private:
  DrawOptions options_;
  std::mutex mutex_;
  std::unique_ptr<Renderer> renderer_;
  std::map<std::string, std::pair<FileStatus, std::string>> kept_;
};

}  // namespace fxreel
