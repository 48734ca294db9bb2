#pragma once

#include "golden/golden_folder.hpp"
#include "golden/subject.hpp"
#include "report/results.hpp"

namespace fxreel {

/// What a frame is held against.
struct Golden {
  const GoldenFolder& folder;
  std::filesystem::path file;  // from the folder
  const FrameRecord* record;   // null if the manifest has none
};

struct DrawnFrame {
  const Subject& subject;
  const Image& image;
  FrameRecord record;
};

/// What recording a frame would change.
struct Recording {
  FrameRecord record;
  std::string png;  // empty if the file can stay
};

/// Fills in a result's verdict, message, causes and, on request, the pictures of a failure.
void check_frame(const DrawnFrame& drawn, const Golden& golden, bool with_evidence, Result& result);

/// Writes nothing itself. The verdict is `passed` if the golden can stay as it is, and else `recorded`.
Recording record_frame(const DrawnFrame& drawn, const Golden& golden, Result& result);

}  // namespace fxreel
