#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "assets/assets.hpp"
#include "base/frame_rate.hpp"
#include "media/png_chunks.hpp"

namespace fxreel {

/// What all the frames of one render have in common. Each carries it, with its own number, in a text chunk:
/// it is then written with the pixels or not at all, and goes wherever the file is copied.
struct JobStamp {
  std::string fingerprint;  // of the scene, its assets and the options
  FrameRate fps;
  FrameNumber frames = 0;  // of the whole scene
  bool has_sound = false;

  void add_to(std::string& png, FrameNumber frame) const;
  bool operator==(const JobStamp&) const = default;
};

/// Of this release, the files that a scene read and the options' words. It does not depend on where the
/// scene's folder lies, so that workers may mount it in different places.
std::string job_fingerprint(const std::filesystem::path& scene, const Assets& assets,
                            std::span<const std::string> options);

/// A frame that was written earlier.
struct StoredFrame {
  /// Throws an input `Failure` whose message is the bare reason.
  static StoredFrame examine(const std::filesystem::path& path);

  PixelSize size;
  Transparency transparency = Transparency::opaque;
  std::optional<JobStamp> job;  // none in a frame from another program
  FrameNumber number = 0;
};

/// Whether a file is whole, and is that frame of that job.
bool is_rendered(const std::filesystem::path& path, const JobStamp& job, FrameNumber frame);

}  // namespace fxreel
