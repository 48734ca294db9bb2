#include "media/encode/clip_writer.hpp"
#include "media/encode/movie.hpp"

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

}  // namespace

std::unique_ptr<ClipWriter> open_movie_writer(const std::filesystem::path& path,
                                              const ClipSettings& settings) {
  return std::make_unique<MovieWriter>(path, settings);
}

}  // namespace fxreel
