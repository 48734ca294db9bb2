#include "frames/file_sinks.hpp"

#include <fmt/format.h>
#include <limits>
#include "base/failure.hpp"
#include "base/files.hpp"
#include "media/encode/exr.hpp"
#include "media/encode/png_writer.hpp"

namespace fxreel {

Sink::Delivery FrameFileSink::prepare(FrameNumber frame, const Image& image) {
  return writing(frame, encode_png(image, transparency_));
}

Sink::Delivery FrameFileSink::prepare_floats(FrameNumber frame, const FloatImage& image) {
  return writing(frame, format_ == FrameFormat::exr ? encode_exr(image, transparency_)
                                                    : encode_png(image, transparency_));
}

void FrameFileSink::copy(FrameNumber frame, const OutputName& other) const {
  std::string bytes;
  try {
    bytes = read_file(other.path_of(frame), std::numeric_limits<std::uint32_t>::max());
  } catch (const Failure& failure) {
    throw Failure(Fault::output,
                  fmt::format("cannot read {} again: {}", other.path_of(frame).string(), failure.what()));
  }
  writing(frame, std::move(bytes))();
}

Sink::Delivery FrameFileSink::writing(FrameNumber frame, std::string bytes) const {
  return [this, frame, bytes = std::move(bytes)] {
    if (job_) return write_recorded_frame(name_.path_of(frame), bytes, *job_, frame);
    write_file(name_.path_of(frame), bytes);
  };
}

}  // namespace fxreel
