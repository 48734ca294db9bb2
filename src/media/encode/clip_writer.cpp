#include "media/encode/clip_writer.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <span>
#include <system_error>

#include "base/failure.hpp"
#include "base/job_context.hpp"
#include "media/encode/gif_writer.hpp"
#include "media/encode/movie.hpp"
#include "media/encode/webp_writer.hpp"

namespace fxreel {
namespace {

Debanding debanding_for(const ClipSettings& settings) {
  if (settings.effort == Effort::best || (settings.store && settings.store->bit_rate)) return Debanding::all;
  // The other encoders take no quantiser for a block, and would drop the dither after spending time on it.
  const bool can_keep_it =
      settings.format.codec == VideoCodec::h264 || settings.format.codec == VideoCodec::hevc;
  return can_keep_it && settings.effort == Effort::balanced ? Debanding::dark : Debanding::none;
}

class MovieWriter final : public ClipWriter {
 public:
  MovieWriter(const std::filesystem::path& path, const ClipSettings& settings)
      : format_(settings.format), debanding_(debanding_for(settings)), movie_(path, settings) {}

  Append prepare(const Image& image) override {
    return [this, frame = to_clip_frame(image, format_, debanding_)] { movie_.append(*frame); };
  }
  Append prepare_floats(const FloatImage& image) override {
    if (!format_.is_deep()) return ClipWriter::prepare_floats(image);
    return [this, frame = to_clip_frame(image, format_)] { movie_.append(*frame); };
  }
  void commit() override { movie_.commit(); }

 private:
  ClipFormat format_;
  Debanding debanding_;
  Movie movie_;
};

class RawWriter final : public ClipWriter {
 public:
  Append prepare(const Image& image) override {
    return [image] { write_out(std::as_bytes(image.pixels())); };
  }
  void commit() override {}

 private:
  static void write_out(std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
      // Waiting here rather than in `write` lets a signal through when the reader has stalled.
      throw_if_stopped();
      pollfd output{STDOUT_FILENO, POLLOUT, 0};
      if (::poll(&output, 1, 200) == 0) continue;
      throw_if_stopped();
      const ssize_t written = ::write(STDOUT_FILENO, bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR && errno != EAGAIN)
        throw Failure(Fault::output,
                      "cannot write to standard output: " + std::generic_category().message(errno));
      if (written > 0) bytes = bytes.subspan(static_cast<std::size_t>(written));
    }
  }
};

}  // namespace

std::unique_ptr<ClipWriter> open_clip_writer(const std::filesystem::path& path,
                                             const ClipSettings& settings) {
  switch (settings.format.container) {
    case Container::gif: return open_gif_writer(path, settings);
    case Container::webp: return open_webp_writer(path, settings);
    case Container::raw: return std::make_unique<RawWriter>();
    default: return std::make_unique<MovieWriter>(path, settings);
  }
}

}  // namespace fxreel
