#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/frame_rate.hpp"
#include "frames/job_fingerprint.hpp"
#include "media/encode/frame_file.hpp"
#include "param/table.hpp"

// Each numbered frame has a record of where it came from: an extended attribute of its file, which leaves
// both its bytes and its folder as they were, or else a file in a hidden folder. Workers never share one. It
// holds the frame's hash, so it cannot vouch for other bytes.

namespace fxreel {

/// How to load a scene again, for its sound.
struct SoundOrigin {
  std::string file;  // from the frames' folder
  OptionWords options;
  std::string preset;                      // in place of a file
  std::optional<std::string> target_file;  // from the frames' folder; the options have it as it was typed

  void describe(Table& table);
};

/// What all the frames of one render have in common.
struct FrameJob {
  /// Whether the two give the same frames, so that those of one may stand for the other's.
  bool draws_same_as(const FrameJob& other) const;

  std::string fingerprint;
  FrameRate fps;
  FrameNumber frames = 0;  // of the whole scene
  std::optional<SoundOrigin> sound;
  std::vector<std::string> corrections;    // that the scene uses, sorted
  std::optional<std::string> arrangement;  // which file each name led to; the first release's records lack it

  void describe(Table& table);
};

/// A frame gets its name after its record does, so that none is ever without one. Neither is flushed to the
/// disk: what a power cut leaves of them fails the record's hash.
void write_recorded_frame(const std::filesystem::path& path, std::string_view png, const FrameJob& job,
                          FrameNumber frame);

/// A frame that was written earlier.
struct StoredFrame {
  /// Throws an input `Failure` whose message is the bare reason.
  static StoredFrame examine(const std::filesystem::path& path);

  PixelSize size;
  Transparency transparency = Transparency::opaque;
  FrameFormat format = FrameFormat::png;
  std::optional<FrameJob> job;  // none without a record
  FrameNumber number = 0;
};

/// By its record alone, which is quick but does not tell that the file is whole.
bool is_recorded_for(const std::filesystem::path& path, const FrameJob& job);
/// Whether a file is whole, and is that frame of that job.
bool is_rendered(const std::filesystem::path& path, const FrameJob& job, FrameNumber frame);

}  // namespace fxreel
