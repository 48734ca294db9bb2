#include <fmt/format.h>
#include <webp/encode.h>

#include <fstream>
#include <limits>

#include "base/failure.hpp"
#include "base/files.hpp"
#include "base/handle.hpp"
#include "base/text.hpp"
#include "media/encode/clear_pixels.hpp"
#include "media/encode/clip_writer.hpp"

// libwebp's own animation encoder works on one thread and keeps the whole file in memory. So each frame is
// compressed as a still, on any thread, and the few chunks around them are written here.
#include "base/byte_order.hpp"
#include "base/request_field.hpp"

namespace fxreel {
namespace {

/// `content` has an even length.
std::string riff_chunk(std::string_view name, const std::string& content) {
  return std::string(name) + little_endian_bytes(std::ssize(content), 4) + content;
}

std::string webp_size_field(PixelSize size) {
  return little_endian_bytes(size.width - 1, 3) + little_endian_bytes(size.height - 1, 3);
}

void set_webp_option(WebPConfig& config, const CodecOption& option) {
  const auto number = [&option](int most) {
    const std::int64_t value = parse_integer(option.value).value_or(-1);
    if (value >= 0 && value <= most) return static_cast<int>(value);
    throw Failure(Fault::usage, fmt::format("{} {}: expected a whole number from 0 to {}, found \"{}\"",
                                            field::codec_option, option.key, most, option.value));
  };
  if (option.key == "quality") {
    config.quality = static_cast<float>(number(100));
  } else if (option.key == "method") {
    config.method = number(6);
  } else if (option.key == "lossless") {
    config.lossless = number(1);
  } else if (option.key == "alpha_quality") {
    config.alpha_quality = number(100);
  } else if (option.key == "alpha_filtering") {
    config.alpha_filtering = number(2);
  } else {
    throw Failure(Fault::usage, fmt::format("{}: WebP has no option \"{}\"; it has quality, method, "
                                            "lossless, alpha_quality and alpha_filtering",
                                            field::codec_option, option.key));
  }
}

WebPConfig webp_config_for(const ClipSettings& settings) {
  WebPConfig config;
  if (WebPConfigInit(&config) == 0) throw Failure(Fault::host, "this host's libwebp is of another version");
  config.quality = settings.effort == Effort::quickest ? 80 : 92;
  config.method = settings.effort == Effort::quickest ? 1 : 3;
  config.lossless = settings.effort == Effort::best ? 1 : 0;
  for (const CodecOption& option : settings.options) set_webp_option(config, option);
  config.exact = 1 - config.lossless;  // or libwebp would paint over the colours that clear pixels are given
  return config;
}

/// The chunks that hold a still's colour and alpha.
std::string webp_picture_chunks(const Image& image, const WebPConfig& config) {
  WebPPicture picture{};
  WebPMemoryWriter memory;
  WebPMemoryWriterInit(&memory);
  const Handle<WebPMemoryWriter, WebPMemoryWriterClear> memory_owner(&memory);
  const Handle<WebPPicture, WebPPictureFree> picture_owner(&picture);
  picture.use_argb = config.lossless;
  picture.width = image.width();
  picture.height = image.height();
  picture.writer = WebPMemoryWrite;
  picture.custom_ptr = &memory;
  const auto* pixels = reinterpret_cast<const std::uint8_t*>(image.pixels().data());
  if (WebPPictureImportRGBA(&picture, pixels, 4 * image.width()) == 0) throw std::bad_alloc();
  if (WebPEncode(&config, &picture) == 0) {
    throw Failure(Fault::host, fmt::format("the WebP encoder failed with libwebp's error {}",
                                           static_cast<int>(picture.error_code)));
  }
  constexpr std::size_t file_header = 12;
  constexpr std::size_t features_chunk = 18;
  const auto chunks =
      std::string_view(reinterpret_cast<const char*>(memory.mem), memory.size).substr(file_header);
  return std::string(chunks.substr(chunks.starts_with("VP8X") ? features_chunk : 0));
}

class WebpWriter final : public ClipWriter {
 public:
  WebpWriter(const std::filesystem::path& path, const ClipSettings& settings)
      : settings_(settings), config_(webp_config_for(settings)), file_(path) {
    constexpr int animated = 0x02;
    const int alpha = settings.format.transparency == Transparency::transparent ? 0x10 : 0;
    file_.write(riff_chunk("RIFF", ""));
    write("WEBP");
    write(riff_chunk("VP8X", little_endian_bytes(animated | alpha, 4) + webp_size_field(settings.size)));
    write(riff_chunk("ANIM", std::string(6, '\0')));  // no background, and no end to the loop
  }

  Append prepare(const Image& image) override {
    return [this, chunks = compressed(image)] {
      constexpr char replaces_the_last = 0x02;
      const std::string at_the_origin(6, '\0');
      const std::string milliseconds = little_endian_bytes(settings_.length_of(frames_++, 1000), 3);
      write(riff_chunk("ANMF", at_the_origin + webp_size_field(settings_.size) + milliseconds +
                                   replaces_the_last + chunks));
    };
  }

  void commit() override {
    std::ofstream header(file_.temporary_path(), std::ios::binary | std::ios::in);
    header.seekp(4) << little_endian_bytes(length_, 4);
    header.close();
    if (!header) file_.fail("its length could not be filled in");
    file_.commit();
  }

 private:
  std::string compressed(const Image& image) const {
    if (settings_.format.transparency == Transparency::opaque || config_.lossless != 0)
      return webp_picture_chunks(image, config_);
    Image colored = image;
    color_clear_pixels(colored);
    return webp_picture_chunks(colored, config_);
  }

  void write(const std::string& bytes) {
    length_ += std::ssize(bytes);
    if (length_ > std::numeric_limits<std::uint32_t>::max() - 10) file_.fail("WebP holds 4 GB at most");
    file_.write(bytes);
  }

  ClipSettings settings_;
  WebPConfig config_;
  AtomicFile file_;
  std::int64_t length_ = 0;  // of the outermost chunk's content
  FrameNumber frames_ = 0;
};

}  // namespace

/// An animated WebP that loops. It takes libwebp's quality, method, lossless, alpha_quality and
/// alpha_filtering.
std::unique_ptr<ClipWriter> open_webp_writer(const std::filesystem::path& path,
                                             const ClipSettings& settings) {
  return std::make_unique<WebpWriter>(path, settings);
}

}  // namespace fxreel
