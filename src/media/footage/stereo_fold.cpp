#include "media/footage/stereo_fold.hpp"

extern "C" {
#include <libavutil/channel_layout.h>
#include <libswresample/swresample.h>
}

#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <string_view>

#include "base/geometry.hpp"

namespace fxreel {
namespace {

constexpr double half_power = std::numbers::sqrt2 / 2;

/// For a speaker that FFmpeg has no rule for, such as one overhead. Its short name ends in its side.
Vec2 shares_of_speaker(AVChannel channel) {
  std::array<char, 16> letters{};
  av_channel_name(letters.data(), letters.size(), channel);
  const std::string_view name = letters.data();
  if (name.starts_with("LFE")) return {};
  if (name.ends_with('L')) return {half_power, 0};
  return name.ends_with('R') ? Vec2{0, half_power} : Vec2{0.5, 0.5};
}

}  // namespace

std::vector<double> stereo_fold(const AVChannelLayout& layout) {
  const auto count = static_cast<std::size_t>(layout.nb_channels);
  if (count == 1) return {1, 1};
  std::vector<double> fold(2 * count);
  if (layout.order != AV_CHANNEL_ORDER_NATIVE) {
    // A recorder's numbered inputs count as pairs of left and right.
    const double share = 1 / std::sqrt(std::ceil(layout.nb_channels / 2.0));
    for (std::size_t i = 0; i < count; ++i) fold[i % 2 * count + i] = share;
    return fold;
  }
  AVChannelLayout stereo{};
  av_channel_layout_default(&stereo, 2);
  constexpr std::size_t stride = most_sound_channels;
  std::vector<double> usual(stride * stride);
  const bool is_usual =
      swr_build_matrix2(&layout, &stereo, half_power, half_power, 0, std::numeric_limits<int>::max(), 1,
                        usual.data(), stride, AV_MATRIX_ENCODING_NONE, nullptr) >= 0;
  for (std::size_t i = 0; i < count; ++i) {
    Vec2 shares = is_usual ? Vec2{usual[i], usual[stride + i]} : Vec2{};
    if (shares == Vec2{})
      shares = shares_of_speaker(av_channel_layout_channel_from_index(&layout, static_cast<unsigned>(i)));
    fold[i] = shares.x;
    fold[count + i] = shares.y;
  }
  return fold;
}

}  // namespace fxreel
