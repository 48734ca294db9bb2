#include "media/image/tone_mapping.hpp"

#include <zimg.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <stdexcept>

#include "base/handle.hpp"

// zimg supplies the curves and the primaries. They are tabulated with its portable code, because its vector
// code gives other bits on each kind of CPU.

namespace fxreel {
namespace {

constexpr std::size_t curve_steps = 1U << 14U;
constexpr double reference_white = 203;  // nits

struct ColorSpace {
  zimg_color_primaries_e primaries = ZIMG_PRIMARIES_BT709;
  zimg_transfer_characteristics_e transfer = ZIMG_TRANSFER_LINEAR;
};

bool is_wide_gamut(int primaries) {
  return primaries == ZIMG_PRIMARIES_BT470_M ||
         (primaries >= ZIMG_PRIMARIES_FILM && primaries <= ZIMG_PRIMARIES_ST432_1);
}

/// Whether code values of this curve look right on an ordinary display.
bool is_display_gamma(ColorCoding coding) {
  return !coding.is_hdr() &&
         (coding.transfer < ZIMG_TRANSFER_LINEAR || coding.transfer > ZIMG_TRANSFER_LOG_316);
}

ColorSpace color_space_of(ColorCoding coding) {
  ColorSpace space{ZIMG_PRIMARIES_BT709, ZIMG_TRANSFER_BT709};
  if (is_wide_gamut(coding.primaries)) {
    space.primaries = static_cast<zimg_color_primaries_e>(coding.primaries);
  } else if (coding.is_hdr() && coding.primaries == ColorCoding::unspecified) {
    space.primaries = ZIMG_PRIMARIES_BT2020;
  }
  if (!is_display_gamma(coding) || coding.transfer == ZIMG_TRANSFER_IEC_61966_2_1 ||
      coding.transfer == ZIMG_TRANSFER_BT470_M || coding.transfer == ZIMG_TRANSFER_BT470_BG)
    space.transfer = static_cast<zimg_transfer_characteristics_e>(coding.transfer);
  return space;
}

/// Converts one row, given as its reds, then its greens, then its blues. zimg wants each aligned.
std::vector<float> through_zimg(std::vector<float> levels, ColorSpace from, ColorSpace to) {
  constexpr std::size_t alignment = 64;
  const auto aligned = [](std::size_t bytes) {
    return Handle<void, free>(allocated(std::aligned_alloc(alignment, (bytes / alignment + 1) * alignment)));
  };
  const std::size_t width = levels.size() / 3;
  const auto format_of = [width](ColorSpace space) {
    zimg_image_format format;
    zimg_image_format_default(&format, ZIMG_API_VERSION);
    format.width = static_cast<unsigned>(width);
    format.height = 1;
    format.pixel_type = ZIMG_PIXEL_FLOAT;
    format.color_family = ZIMG_COLOR_RGB;
    format.matrix_coefficients = ZIMG_MATRIX_RGB;
    format.color_primaries = space.primaries;
    format.transfer_characteristics = space.transfer;
    return format;
  };
  zimg_graph_builder_params options;
  zimg_graph_builder_params_default(&options, ZIMG_API_VERSION);
  options.cpu_type = ZIMG_CPU_NONE;
  options.nominal_peak_luminance = reference_white;
  const zimg_image_format source_format = format_of(from);
  const zimg_image_format result_format = format_of(to);
  const Handle<zimg_filter_graph, zimg_filter_graph_free> graph(
      zimg_filter_graph_build(&source_format, &result_format, &options));
  std::size_t scratch_bytes = 0;
  if (!graph || zimg_filter_graph_get_tmp_size(graph.get(), &scratch_bytes) != ZIMG_ERROR_SUCCESS)
    throw std::logic_error("zimg lacks a colour conversion");

  const auto source_memory = aligned(levels.size() * sizeof(float));
  const auto result_memory = aligned(levels.size() * sizeof(float));
  auto* source = static_cast<float*>(source_memory.get());
  auto* result = static_cast<float*>(result_memory.get());
  std::ranges::copy(levels, source);
  zimg_image_buffer_const in{ZIMG_API_VERSION};
  zimg_image_buffer out{ZIMG_API_VERSION};
  const auto stride = static_cast<std::ptrdiff_t>(width * sizeof(float));
  for (std::size_t plane = 0; plane < 3; ++plane) {
    in.plane[plane] = {source + plane * width, stride, ZIMG_BUFFER_MAX};
    out.plane[plane] = {result + plane * width, stride, ZIMG_BUFFER_MAX};
  }
  if (zimg_filter_graph_process(graph.get(), &in, &out, aligned(scratch_bytes).get(), nullptr, nullptr,
                                nullptr, nullptr) != ZIMG_ERROR_SUCCESS)
    throw std::logic_error("zimg failed to convert colours");
  std::copy_n(result, levels.size(), levels.begin());
  return levels;
}

/// What becomes of greys, from `level(0)` to `level(1)`.
template <class Level>
std::vector<float> grey_curve(ColorSpace from, ColorSpace to, const Level& level) {
  std::vector<float> greys(3 * curve_steps);
  for (std::size_t i = 0; i < greys.size(); ++i)
    greys[i] = level(static_cast<float>(i % curve_steps) / (curve_steps - 1));
  greys = through_zimg(std::move(greys), from, to);
  greys.resize(curve_steps);
  return greys;
}

std::array<float, 9> matrix_to_bt709(zimg_color_primaries_e primaries) {
  constexpr std::size_t width = 16;
  std::vector<float> colors(3 * width);
  for (std::size_t i = 0; i < 3; ++i) colors[i * width + i] = 1;
  colors = through_zimg(std::move(colors), {primaries}, {});
  std::array<float, 9> matrix{};
  for (std::size_t i = 0; i < matrix.size(); ++i) matrix.at(i) = colors[i / 3 * width + i % 3];
  return matrix;
}

/// The nearest step of a curve. Anything that is not a number counts as 0.
std::int32_t curve_step(float level) {
  const float step = level * (curve_steps - 1) + 0.5F;
  const float from_first = step > 0 ? step : 0;
  return static_cast<std::int32_t>(from_first < curve_steps - 1 ? from_first : curve_steps - 1);
}

}  // namespace

bool ColorCoding::is_hdr() const {
  return transfer == ZIMG_TRANSFER_ST2084 || transfer == ZIMG_TRANSFER_ARIB_B67;
}

bool ColorCoding::needs_conversion() const { return is_wide_gamut(primaries) || !is_display_gamma(*this); }

ToneMapper::ToneMapper(ColorCoding coding) : knee_(coding.is_hdr() ? 0.5F : 1) {
  const ColorSpace space = color_space_of(coding);
  light_ = grey_curve({.transfer = space.transfer}, {}, [](float code) { return code; });
  to_bt709_ = matrix_to_bt709(space.primaries);
  // SDR goes back through its own curve, so that its greys keep their code values.
  const ColorSpace shown{.transfer = is_display_gamma(coding) ? space.transfer : ZIMG_TRANSFER_BT709};
  for (const float code : grey_curve({}, shown, [](float root) { return root * root; }))
    codes_.push_back(static_cast<std::uint8_t>(std::lround(255 * std::clamp(code, 0.0F, 1.0F))));
}

void ToneMapper::convert(std::span<const float> red, std::span<const float> green,
                         std::span<const float> blue, std::span<Pixel> out) const {
  // In short runs, with the look-ups apart from the arithmetic, which is nearly twice as quick.
  constexpr std::size_t run = 64;
  std::array<std::array<float, run>, 3> light{};
  std::array<std::array<std::int32_t, run>, 3> steps{};
  const std::array<float, 9> m = to_bt709_;
  const float knee = knee_;
  const float headroom = 1 - knee;
  const auto larger = [](float a, float b) { return a > b ? a : b; };
  for (std::size_t first = 0; first < out.size(); first += run) {
    const std::size_t count = std::min(run, out.size() - first);
    for (std::size_t x = 0; x < count; ++x) {
      light[0][x] = light_[static_cast<std::size_t>(curve_step(red[first + x]))];
      light[1][x] = light_[static_cast<std::size_t>(curve_step(green[first + x]))];
      light[2][x] = light_[static_cast<std::size_t>(curve_step(blue[first + x]))];
    }
    for (std::size_t x = 0; x < run; ++x) {
      const float r = larger(m[0] * light[0][x] + m[1] * light[1][x] + m[2] * light[2][x], 0);
      const float g = larger(m[3] * light[0][x] + m[4] * light[1][x] + m[5] * light[2][x], 0);
      const float b = larger(m[6] * light[0][x] + m[7] * light[1][x] + m[8] * light[2][x], 0);
      // Reinhard's curve takes the brightest channel from the knee towards 1, and the others keep their
      // ratio.
      const float brightest = larger(larger(r, g), larger(b, knee));
      const float excess = brightest - knee;
      const float scale = (knee + headroom * excess / larger(headroom + excess, 1e-6F)) / brightest;
      steps[0][x] = curve_step(std::sqrt(r * scale));
      steps[1][x] = curve_step(std::sqrt(g * scale));
      steps[2][x] = curve_step(std::sqrt(b * scale));
    }
    for (std::size_t x = 0; x < count; ++x) {
      Pixel& pixel = out[first + x];
      pixel.r = codes_[static_cast<std::size_t>(steps[0][x])];
      pixel.g = codes_[static_cast<std::size_t>(steps[1][x])];
      pixel.b = codes_[static_cast<std::size_t>(steps[2][x])];
    }
  }
}

}  // namespace fxreel
