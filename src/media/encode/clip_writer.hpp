#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "base/float_image.hpp"
#include "media/encode/clip_settings.hpp"

namespace fxreel {

/// Writes one clip, in memory that does not grow with its length. Throws `Failure`s.
class ClipWriter {
 public:
  /// Adds a frame to the clip. For one thread, in the order of the frames.
  using Append = std::function<void()>;

  virtual ~ClipWriter() = default;
  /// Does all the work that needs no other frame. Any number of threads may call this at once.
  /// The image has straight alpha.
  virtual Append prepare(const Image& image) = 0;
  /// The same. Only a deep format gains by it.
  virtual Append prepare_floats(const FloatImage& image) { return prepare(dithered_image(image)); }
  /// Only now does the file appear under its name.
  virtual void commit() = 0;
};

}  // namespace fxreel
