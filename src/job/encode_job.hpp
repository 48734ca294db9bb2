#pragma once

#include "job/common.hpp"

namespace fxreel {

struct EncodeResult {
  std::string path;
  ClipFormat format;
  std::size_t frames = 0;
  PixelSize size;  // as written
  FrameRate fps;
};

/// Joins frames that were rendered earlier, and their scene's sound, into a clip. Throws `Failure` or
/// `Stopped`.
EncodeResult encode_frames(const EncodeRequest& request, const JobContext& context, const EventHandler& tell);

}  // namespace fxreel
