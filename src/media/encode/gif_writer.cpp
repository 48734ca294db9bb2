extern "C" {
#include <libavutil/frame.h>
}

#include <algorithm>
#include <fstream>
#include <utility>

#include "media/encode/clip_writer.hpp"
#include "media/encode/movie.hpp"
#include "media/encode/palette.hpp"
#include "media/encode/png_writer.hpp"
#include "media/image/image_reader.hpp"

namespace fxreel {
namespace {

/// Keeps runs of bytes on the disk, to be read back once, in order.
class FrameQueueFile {
 public:
  explicit FrameQueueFile(const std::filesystem::path& beside)
      : file_(beside), reader_(file_.temporary_path(), std::ios::binary) {
    if (!reader_) file_.fail("its folder cannot be read");
    std::error_code ignored;
    std::filesystem::remove(file_.temporary_path(), ignored);  // so that not even SIGKILL leaves it behind
  }

  void push(std::string_view bytes) {
    file_.write(bytes);
    sizes_.push_back(bytes.size());
  }

  bool empty() const { return taken_ == sizes_.size(); }

  std::string pop() {
    std::string bytes(sizes_.at(taken_++), '\0');
    if (!reader_.read(bytes.data(), static_cast<std::streamsize>(bytes.size())))
      file_.fail("its frames could not be read back");
    return bytes;
  }

 private:
  AtomicFile file_;  // never committed
  std::ifstream reader_;
  std::vector<std::size_t> sizes_;
  std::size_t taken_ = 0;
};

class GifWriter final : public ClipWriter {
 public:
  GifWriter(const std::filesystem::path& path, const ClipSettings& settings)
      : format_(settings.format), movie_(path, settings), waiting_(path) {}

  Append prepare(const Image& image) override {
    Image cut = image;
    for (Pixel& pixel : cut.pixels()) pixel = pixel.a < 128 ? Pixel{} : Pixel{pixel.r, pixel.g, pixel.b, 255};
    std::string png = encode_png(cut, format_.transparency);
    return [this, png = std::move(png), cut = std::move(cut)] {
      histogram_.count(cut);
      waiting_.push(png);
    };
  }

  void commit() override {
    // The entry left over is clear. In an opaque GIF it stands for "as in the frame before".
    const Palette palette(std::move(histogram_), AVPALETTE_COUNT - 1);
    while (!waiting_.empty()) {
      const Image image = decode_image(waiting_.pop());
      const ClipFrame frame = new_clip_frame(format_, image.size());
      palette.write_indices(image, {frame->data[0], frame->linesize[0]});
      const std::span table(reinterpret_cast<std::uint32_t*>(frame->data[1]), AVPALETTE_COUNT);
      std::ranges::fill(table, 0xFF000000U);
      std::ranges::transform(palette.colors(), table.begin(), [](Pixel p) {
        return 0xFF000000U | static_cast<std::uint32_t>(p.r << 16 | p.g << 8 | p.b);
      });
      table.back() = 0;
      movie_.append(*frame);
    }
    movie_.commit();
  }

 private:
  ClipFormat format_;
  Movie movie_;
  FrameQueueFile waiting_;
  ColorHistogram histogram_;
};

}  // namespace

/// A GIF that loops, with one palette from all its frames. They wait for it in a nameless file beside the
/// GIF.
std::unique_ptr<ClipWriter> open_gif_writer(const std::filesystem::path& path, const ClipSettings& settings) {
  return std::make_unique<GifWriter>(path, settings);
}

}  // namespace fxreel
