#include "media/footage_pixels.hpp"

extern "C" {
#include <libavutil/frame.h>
#include <libavutil/pixdesc.h>
}

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <string_view>
#include <vector>

#include "base/handle.hpp"
#include "media/frame_pixels.hpp"

// swscale is either quick or exact with smooth chroma. These plain loops, which compilers turn into
// vector code, are both.

namespace fxreel {
namespace {

static_assert(std::endian::native == std::endian::little);

AVColorSpace matrix_of(const AVFrame& frame) {
  if (frame.colorspace != AVCOL_SPC_UNSPECIFIED && frame.colorspace != AVCOL_SPC_RGB) return frame.colorspace;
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

  void convert(int y, std::span<Pixel> out) {
    read(0, y, luma_, std::span(rows_[0]).first(width_));
    read_chroma(1, y, rows_[1]);
    read_chroma(2, y, rows_[2]);
    if (format_.nb_components == 4) read(3, y, alpha_, std::span(rows_[3]).first(width_));
    pack();
    std::memcpy(std::as_writable_bytes(out).data(), packed_.data(), out.size_bytes());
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

  void pack() {
    const Vec2 shares = luma_shares(matrix_of(frame_));
    const auto red_by_v = static_cast<float>(2 * (1 - shares.x));
    const auto blue_by_u = static_cast<float>(2 * (1 - shares.y));
    const auto green_by_v = static_cast<float>(red_by_v * shares.x / (1 - shares.x - shares.y));
    const auto green_by_u = static_cast<float>(blue_by_u * shares.y / (1 - shares.x - shares.y));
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

}  // namespace

Image footage_pixels(const AVFrame& frame) {
  const AVPixFmtDescriptor& format = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
  if (!is_planar_yuv(format)) {
    const Handle<AVFrame, av_frame_free> tagged(allocated(av_frame_clone(&frame)));
    tagged->colorspace = matrix_of(frame);
    return pixels_of(*tagged);
  }
  Image image({frame.width, frame.height});
  YuvRows rows(frame, format);
  for (int y = 0; y < image.height(); ++y) rows.convert(y, image.row(y));
  return image;
}

}  // namespace fxreel
