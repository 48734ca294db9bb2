#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "base/frame_rate.hpp"
#include "base/image.hpp"

struct AVFrame;

namespace fxreel {

enum class Effort { quickest, balanced, best };

struct CodecOption {
  std::string key;
  std::string value;
};

struct ClipSettings {
  PixelSize size;
  FrameRate fps;
  Effort effort = Effort::balanced;
  int threads = 1;
  std::vector<CodecOption> options;  // FFmpeg's, laid over ours
};

/// A picture in the encoder's pixel format.
using ClipFrame = std::shared_ptr<AVFrame>;

/// Writes H.264 in MP4: limited-range BT.709, with the index at the front. Throws `Failure`s.
class ClipWriter {
 public:
  ClipWriter(const std::filesystem::path& path, const ClipSettings& settings);
  ClipWriter(const ClipWriter&) = delete;
  ClipWriter& operator=(const ClipWriter&) = delete;
  ~ClipWriter();

  /// Any number of threads may call this at once.
  static ClipFrame convert(const Image& image);
  void write(const ClipFrame& frame);
  /// Only now does the file appear under its name.
  void commit();

 private:
  class Encoder;
  std::unique_ptr<Encoder> encoder_;
};

bool has_h264_encoder();

}  // namespace fxreel
