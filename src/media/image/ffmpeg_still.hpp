#pragma once

#include <memory>

#include "media/image/image_colors.hpp"

struct AVFrame;

namespace fxreel {

/// An image as one of FFmpeg's decoders gives it. That is a bare decoder on bytes in memory: with no demuxer,
/// nothing in a file can name another.
class FfmpegStill {
 public:
  /// `decoder` is FFmpeg's name, and `format` the user's. Throws an input `Failure` with the bare reason.
  FfmpegStill(const char* decoder, std::string_view format, std::string_view bytes);

  /// Empty if the decoder found none.
  std::string_view icc_profile() const;
  /// As it is stored, whatever its orientation.
  DecodedImage to_srgb(const ColorTags& tags, ImageUse use) const;
  Image code_values() const;
  /// For `upright`; 1 if the decoder found none.
  int orientation() const;

 private:
  ColorModel model() const;

  std::shared_ptr<AVFrame> frame_;
};

}  // namespace fxreel
