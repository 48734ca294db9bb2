#include "render/file_sinks.hpp"

#include "base/files.hpp"
#include "media/png_writer.hpp"

namespace fxreel {

Sink::Delivery PngSink::prepare(FrameNumber frame, const Image& image) {
  return [path = name_.path_of(frame), bytes = encode_png(image, transparency_)] { write_file(path, bytes); };
}

}  // namespace fxreel
