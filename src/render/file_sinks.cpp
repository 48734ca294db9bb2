#include "render/file_sinks.hpp"

#include "base/files.hpp"
#include "media/png_writer.hpp"

namespace fxreel {

Sink::Delivery PngSink::prepare(FrameNumber frame, const Image& image) {
  return [this, frame, png = encode_png(image, transparency_)] {
    if (job_) return write_recorded_frame(name_.path_of(frame), png, *job_, frame);
    write_file(name_.path_of(frame), png);
  };
}

}  // namespace fxreel
