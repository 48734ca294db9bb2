#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/frame_rate.hpp"
#include "frames/fingerprint.hpp"
#include "media/encode/frame_file.hpp"
#include "param/table.hpp"
#include "request/requests.hpp"

// Each numbered frame has a record of where it came from: a plain file in a hidden folder beside it, which
// leaves its bytes as they were and survives any copy of the folder. Workers never share one. It holds the
// frame's hash, so it cannot vouch for other bytes.

namespace fxreel {

/// What all the frames of one render have in common.
struct FrameJob {
  /// Whether the two give the same frames, so that those of one may stand for the other's.
  bool draws_same_as(const FrameJob& other) const;

  std::string fingerprint;
  FrameRate fps;
  FrameNumber frames = 0;  // of the whole scene
  RenderRequest request;   // as far as it shapes the frames; its files are named from the frames' folder
  bool is_preset = false;  // its scene is a built-in one, and not a file
  bool has_sound = false;
  FingerprintTerms terms;                  // as the fingerprint took them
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
