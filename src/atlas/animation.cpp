#include "atlas/animation.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace fxreel {

namespace {

FrameNumber tick_of(const std::vector<FrameNumber>& starts) {
  const FrameNumber step = starts[1];
  const auto is_uneven = [step](FrameNumber start, FrameNumber next) { return next - start != step; };
  return std::ranges::adjacent_find(starts, is_uneven) == starts.end() ? step : 1;
}

}  // namespace

Animation::Frame Animation::Frame::trimmed(FrameNumber number, const Image& whole) {
  const auto shows = [](Pixel pixel) { return std::bit_cast<std::uint32_t>(pixel) != 0; };
  Rect used = Rect::nothing();
  for (int y = 0; y < whole.height(); ++y) {
    const std::span<const Pixel> row = whole.row(y);
    const auto first = std::ranges::find_if(row, shows);
    if (first == row.end()) continue;
    const auto end = std::find_if(row.rbegin(), row.rend(), shows).base();
    used.include(
        PixelRect{static_cast<int>(first - row.begin()), y, static_cast<int>(end - first), 1}.as_rect());
  }
  if (used.empty()) return {number};
  const PixelRect box = PixelRect::all_of(whole.size()).part_under(used.grown({1, 1}));
  Image part(box.size());
  for (int y = 0; y < box.height; ++y)
    std::copy_n(&whole.at(box.x, box.y + y), box.width, part.row(y).begin());
  return {number, std::move(part), box};
}

PixelRect Animation::used_part() const {
  Rect used = Rect::nothing();
  for (const Frame& frame : frames) {
    if (!frame.box.empty()) used.include(frame.box.as_rect());
  }
  return PixelRect::all_of(cell).part_under(used);
}

void Animation::crop_to(const PixelRect& part) {
  cell = part.size();
  pivot = pivot - part.as_rect().min;
  for (Frame& frame : frames) {
    if (!frame.box.empty())
      frame.box = {frame.box.x - part.x, frame.box.y - part.y, frame.box.width, frame.box.height};
  }
}

void Animation::drop_empty_ends() {
  while (frames.size() > 1 && frames.back().box.empty()) frames.pop_back();
  frames.erase(frames.begin(), std::find_if(frames.begin(), frames.end() - 1,
                                            [](const Frame& frame) { return !frame.box.empty(); }));
}

SpriteBlend Animation::blend() const {
  std::int64_t cover = 0;
  std::int64_t light = 0;  // beyond what its alpha accounts for
  for (const Frame& frame : frames) {
    for (const Pixel pixel : frame.image.pixels()) {
      cover += pixel.a;
      light += std::max({pixel.r, pixel.g, pixel.b, pixel.a}) - pixel.a;
    }
  }
  if (light * 20 <= cover) return SpriteBlend::normal;
  return cover * 50 <= light ? SpriteBlend::add : SpriteBlend::premultiplied;
}

std::vector<FrameNumber> Animation::starts() const {
  std::vector<FrameNumber> all(frames.size());
  std::ranges::transform(frames, all.begin(),
                         [this](const Frame& frame) { return frame.number - frames.front().number; });
  all.push_back(all.size() > 1 ? 2 * all.back() - all[all.size() - 2] : 1);
  return all;
}

double Animation::ticks_a_second() const { return fps.per_second() / static_cast<double>(tick_of(starts())); }

std::vector<int> Animation::ticks() const {
  const std::vector<FrameNumber> all = starts();
  const FrameNumber tick = tick_of(all);
  std::vector<int> counts(frames.size());
  for (std::size_t i = 0; i < counts.size(); ++i) counts[i] = static_cast<int>((all[i + 1] - all[i]) / tick);
  return counts;
}

PixelRect Animation::centered_cell() const {
  const auto before = [](double at, int side) {
    return static_cast<int>(std::lround(std::max(side - 2 * at, 0.0)));
  };
  const auto whole = [](double at, int side) {
    return static_cast<int>(std::lround(2 * std::max(at, side - at)));
  };
  return {-before(pivot.x, cell.width), -before(pivot.y, cell.height), whole(pivot.x, cell.width),
          whole(pivot.y, cell.height)};
}

}  // namespace fxreel
