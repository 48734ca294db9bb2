#include "media/footage/footage_pixels.hpp"

extern "C" {
#include <libavutil/frame.h>
#include <libavutil/pixdesc.h>
}

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "base/handle.hpp"
#include "media/ffmpeg/frame_pixels.hpp"

// swscale is either quick or exact with smooth chroma. These plain loops, which compilers turn into
// vector code, are both.

namespace fxreel {
namespace {

static_assert(std::endian::native == std::endian::little);

AVColorSpace matrix_of(const AVFrame& frame) {
  if (frame.colorspace != AVCOL_SPC_UNSPECIFIED && frame.colorspace != AVCOL_SPC_RGB) return frame.colorspace;
  const bool is_hdr = ColorCoding{frame.color_primaries, frame.color_trc}.is_hdr();
  if (frame.color_primaries == AVCOL_PRI_BT2020 || (is_hdr && frame.color_primaries == AVCOL_PRI_UNSPECIFIED))
    return AVCOL_SPC_BT2020_NCL;
  return frame.width >= 1280 || frame.height > 576 ? AVCOL_SPC_BT709 : AVCOL_SPC_SMPTE170M;
}

/// The shares of red and of blue in luma.
Vec2 luma_shares(AVColorSpace matrix) {
  if (matrix == AVCOL_SPC_BT709) return {0.2126, 0.0722};
  if (matrix == AVCOL_SPC_BT2020_NCL || matrix == AVCOL_SPC_BT2020_CL) return {0.2627, 0.0593};
  if (matrix == AVCOL_SPC_SMPTE240M) return {0.212, 0.087};
  return {0.299, 0.114};
}

bool is_planar_yuv(const AVPixFmtDescriptor& format) {
  constexpr auto other_layouts = AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_BE | AV_PIX_FMT_FLAG_FLOAT;
  return (format.flags & other_layouts) == 0 && format.nb_components >= 3 && format.comp[2].plane == 2 &&
         format.comp[0].shift == 0 && format.log2_chroma_w <= 1 && format.log2_chroma_h <= 1;
}

/// From a sample to a level of 0 to 255, or for chroma -127.5 to 127.5.
struct LevelScale {
  float zero = 0;
  float factor = 1;
};

/// What chroma adds to luma, or for green takes from it.
struct ChromaFactors {
  explicit ChromaFactors(Vec2 shares)
      : red_by_v(static_cast<float>(2 * (1 - shares.x))),
        blue_by_u(static_cast<float>(2 * (1 - shares.y))),
        green_by_v(static_cast<float>(red_by_v * shares.x / (1 - shares.x - shares.y))),
        green_by_u(static_cast<float>(blue_by_u * shares.y / (1 - shares.x - shares.y))) {}

  float red_by_v;
  float blue_by_u;
  float green_by_v;
  float green_by_u;
};

class YuvRows {
 public:
  YuvRows(const AVFrame& frame, const AVPixFmtDescriptor& format)
      : frame_(frame), format_(format), width_(static_cast<std::size_t>(frame.width)) {
    const auto unit = static_cast<float>(1U << static_cast<unsigned>(format.comp[0].depth - 8));
    alpha_ = {0, 255 / (256 * unit - 1)};
    const bool is_full =
        frame.color_range == AVCOL_RANGE_JPEG || std::string_view(format.name).starts_with("yuvj");
    luma_ = is_full ? alpha_ : LevelScale{16 * unit, 255 / (219 * unit)};
    chroma_ = {128 * unit, is_full ? alpha_.factor : 255 / (224 * unit)};
    for (std::vector<float>& row : rows_) row.assign(width_ + 1, 255);
    upper_.resize(width_ + 3);
    lower_.resize(width_ + 3);
    packed_.resize(width_);
  }

  void convert(int y, const ToneMapper* tone_mapper, std::span<Pixel> out) {
    read(0, y, luma_, std::span(rows_[0]).first(width_));
    read_chroma(1, y, rows_[1]);
    read_chroma(2, y, rows_[2]);
    if (format_.nb_components == 4) read(3, y, alpha_, std::span(rows_[3]).first(width_));
    pack();
    std::memcpy(std::as_writable_bytes(out).data(), packed_.data(), out.size_bytes());
    if (tone_mapper == nullptr) return;
    turn_to_rgb();
    tone_mapper->convert(rows_[0], rows_[1], rows_[2], out);
  }

 private:
  void read(int plane, int y, LevelScale scale, std::span<float> out) const {
    const std::uint8_t* bytes = frame_.data[plane] + static_cast<std::ptrdiff_t>(y) * frame_.linesize[plane];
    const auto widen = [out, scale](const auto* samples) {
      for (std::size_t x = 0; x < out.size(); ++x)
        out[x] = (static_cast<float>(samples[x]) - scale.zero) * scale.factor;
    };
    if (format_.comp[0].depth == 8) return widen(bytes);
    widen(reinterpret_cast<const std::uint16_t*>(bytes));
  }

  /// How far the first chroma sample lies from the first luma sample, in luma samples, when halved.
  Vec2 siting() const {
    const AVChromaLocation place = frame_.chroma_location;
    const bool is_central = place == AVCHROMA_LOC_CENTER || place == AVCHROMA_LOC_TOP;
    return {is_central ? 0.5 : 0, place == AVCHROMA_LOC_TOPLEFT || place == AVCHROMA_LOC_TOP ? 0 : 0.5};
  }

  void read_chroma(int plane, int y, std::span<float> out) {
    const bool is_narrow = format_.log2_chroma_w == 1;
    const std::span<float> row =
        is_narrow ? std::span(upper_).subspan(1, (width_ + 1) / 2) : out.first(width_);
    if (format_.log2_chroma_h == 0) {
      read(plane, y, chroma_, row);
    } else {
      const int last = (frame_.height - 1) / 2;
      const double place = std::clamp((y - siting().y) / 2, 0.0, static_cast<double>(last));
      const int above = static_cast<int>(place);
      const auto share = static_cast<float>(place - above);
      const std::span<float> below = std::span(lower_).first(row.size());
      read(plane, above, chroma_, row);
      read(plane, std::min(above + 1, last), chroma_, below);
      for (std::size_t x = 0; x < row.size(); ++x) row[x] += (below[x] - row[x]) * share;
    }
    if (!is_narrow) return;
    upper_.front() = row.front();
    upper_[row.size() + 1] = row.back();
    const auto from_left = static_cast<float>(siting().x / 2);
    const float from_right = 0.5F - from_left;
    const std::span<const float> padded = upper_;
    for (std::size_t x = 0; x < row.size(); ++x) {
      const float here = padded[x + 1];
      out[2 * x] = here + (padded[x] - here) * from_left;
      out[2 * x + 1] = here + (padded[x + 2] - here) * from_right;
    }
  }

  /// In place, as code values from 0 to 1.
  void turn_to_rgb() {
    const auto [red_by_v, blue_by_u, green_by_v, green_by_u] = ChromaFactors(luma_shares(matrix_of(frame_)));
    const std::span<float> first = rows_[0];
    const std::span<float> second = rows_[1];
    const std::span<float> third = rows_[2];
    for (std::size_t x = 0; x < width_; ++x) {
      const float y = first[x] * (1.0F / 255);
      const float u = second[x] * (1.0F / 255);
      const float v = third[x] * (1.0F / 255);
      first[x] = y + red_by_v * v;
      second[x] = y - green_by_u * u - green_by_v * v;
      third[x] = y + blue_by_u * u;
    }
  }

  void pack() {
    const auto [red_by_v, blue_by_u, green_by_v, green_by_u] = ChromaFactors(luma_shares(matrix_of(frame_)));
    const auto byte = [](float level) {
      const float rounded = level + 0.5F;
      const float from_black = rounded > 0 ? rounded : 0;
      return static_cast<std::uint32_t>(static_cast<std::int32_t>(from_black < 255 ? from_black : 255));
    };
    const std::span<const float> y = rows_[0];
    const std::span<const float> u = rows_[1];
    const std::span<const float> v = rows_[2];
    const std::span<const float> alpha = rows_[3];
    const std::span<std::uint32_t> out = packed_;
    for (std::size_t x = 0; x < out.size(); ++x) {
      out[x] = byte(y[x] + red_by_v * v[x]) | byte(y[x] - green_by_u * u[x] - green_by_v * v[x]) << 8U |
               byte(y[x] + blue_by_u * u[x]) << 16U | byte(alpha[x]) << 24U;
    }
  }

  const AVFrame& frame_;
  const AVPixFmtDescriptor& format_;
  std::size_t width_;
  LevelScale luma_;
  LevelScale chroma_;
  LevelScale alpha_;
  std::array<std::vector<float>, 4> rows_;  // Y, U, V and alpha, a level for each pixel
  std::vector<float> upper_;                // rows of chroma as they are stored
  std::vector<float> lower_;
  std::vector<std::uint32_t> packed_;
};

/// Replaces the colours of an image that was made from the frame. Deep RGB and grey keep all their bits.
void map_tones(const AVFrame& frame, const AVPixFmtDescriptor& format, const ToneMapper& tone_mapper,
               Image& image) {
  const bool is_grey = format.nb_components <= 2;
  const bool is_deep = format.comp[0].depth > 8 && format.comp[0].depth <= 16 &&
                       (is_grey || (format.flags & AV_PIX_FMT_FLAG_RGB) != 0);
  std::array<const std::uint8_t*, 4> planes{frame.data[0], frame.data[1], frame.data[2], frame.data[3]};
  std::vector<std::uint16_t> samples(static_cast<std::size_t>(image.width()));
  std::array<std::vector<float>, 3> rows;
  for (int y = 0; y < image.height(); ++y) {
    for (std::size_t channel = 0; channel < rows.size(); ++channel) {
      const int component = is_grey ? 0 : static_cast<int>(channel);
      if (is_deep) {
        av_read_image_line(samples.data(), planes.data(), frame.linesize, &format, 0, y, component,
                           image.width(), 0);
      } else {
        std::ranges::transform(image.row(y), samples.begin(),
                               std::array{&Pixel::r, &Pixel::g, &Pixel::b}.at(channel));
      }
      const auto top = static_cast<float>((1 << (is_deep ? format.comp[component].depth : 8)) - 1);
      rows.at(channel).assign(samples.begin(), samples.end());
      for (float& level : rows.at(channel)) level /= top;
    }
    tone_mapper.convert(rows[0], rows[1], rows[2], image.row(y));
  }
}

}  // namespace

Image footage_pixels(const AVFrame& frame, const ToneMapper* tone_mapper) {
  const AVPixFmtDescriptor& format = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
  if (!is_planar_yuv(format)) {
    const Handle<AVFrame, av_frame_free> tagged(allocated(av_frame_clone(&frame)));
    tagged->colorspace = matrix_of(frame);
    Image image = pixels_of(*tagged);
    if (tone_mapper != nullptr) map_tones(frame, format, *tone_mapper, image);
    return image;
  }
  Image image({frame.width, frame.height});
  YuvRows rows(frame, format);
  for (int y = 0; y < image.height(); ++y) rows.convert(y, tone_mapper, image.row(y));
  return image;
}

Image footage_pixels(const AVFrame& frame, const ToneMapper* tone_mapper, const Aperture& aperture) {
  const AVPixFmtDescriptor& format = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
  // A frame can be cropped only between samples of chroma, and between bytes. The rest comes off the image.
  const bool has_bytes = (format.flags & AV_PIX_FMT_FLAG_BITSTREAM) == 0;
  const int rest_left = has_bytes ? aperture.left % (1 << format.log2_chroma_w) : aperture.left;
  const int rest_top = has_bytes ? aperture.top % (1 << format.log2_chroma_h) : aperture.top;
  const Handle<AVFrame, av_frame_free> cropped(allocated(av_frame_clone(&frame)));
  cropped->colorspace = matrix_of(frame);
  cropped->crop_left = static_cast<std::size_t>(aperture.left - rest_left);
  cropped->crop_top = static_cast<std::size_t>(aperture.top - rest_top);
  cropped->crop_right = static_cast<std::size_t>(frame.width - aperture.left - aperture.size.width);
  cropped->crop_bottom = static_cast<std::size_t>(frame.height - aperture.top - aperture.size.height);
  if (av_frame_apply_cropping(cropped.get(), AV_FRAME_CROP_UNALIGNED) < 0)
    throw std::logic_error("an aperture lies outside its frame");
  Image image = footage_pixels(*cropped, tone_mapper);
  if (image.size() == aperture.size) return image;
  Image part(aperture.size);
  for (int y = 0; y < part.height(); ++y)
    std::copy_n(&image.at(rest_left, rest_top + y), part.width(), part.row(y).begin());
  return part;
}

}  // namespace fxreel
