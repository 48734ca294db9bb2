#include "render/frame_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/failure.hpp"
#include "base/limits.hpp"
#include "base/request_field.hpp"
#include "base/text.hpp"

namespace fxreel {
namespace {

void check_count(FrameNumber count) {
  if (count <= limits::frames) return;
  throw Failure(Fault::usage,
                fmt::format("that is {} frames, and the limit for one command is {}", count, limits::frames));
}

void add_range(std::string_view item, FrameList& frames) {
  const auto refuse = [item](std::string_view reason) {
    return Failure(Fault::usage, fmt::format("{}: \"{}\" {}", field::frames, item, reason));
  };
  const auto number = [&](std::string_view text) {
    constexpr auto largest = static_cast<FrameNumber>(limits::seconds * limits::fps);
    const auto parsed = parse_integer(text);
    if (!parsed || *parsed < 0 || *parsed > largest)
      throw refuse("is not a frame or a range such as 90, 0-59 or 100-200:10");
    return *parsed;
  };
  const std::size_t dash = item.find('-');
  if (dash == std::string_view::npos) return frames.push_back(number(item));
  const std::string_view rest = item.substr(dash + 1);
  const std::size_t colon = rest.find(':');
  const FrameNumber first = number(item.substr(0, dash));
  const FrameNumber last = number(rest.substr(0, colon));
  const FrameNumber stride = colon == std::string_view::npos ? 1 : number(rest.substr(colon + 1));
  if (last < first) throw refuse("ends before it starts");
  if (stride == 0) throw refuse("has a step of 0");
  check_count(std::ssize(frames) + (last - first) / stride + 1);
  for (FrameNumber frame = first; frame <= last; frame += stride) frames.push_back(frame);
}

}  // namespace

FrameList parse_frame_list(std::string_view text) {
  FrameList frames;
  for (const std::string_view item : split(text, ',')) add_range(trimmed(item), frames);
  std::ranges::sort(frames);
  frames.erase(std::unique(frames.begin(), frames.end()), frames.end());
  return frames;
}

FrameList first_frames(FrameNumber count) {
  check_count(count);
  FrameList frames(static_cast<std::size_t>(count));
  std::iota(frames.begin(), frames.end(), 0);
  return frames;
}

std::optional<Shard> Shard::parse(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '/');
  const std::int64_t index = parse_integer(parts.front()).value_or(-1);
  const std::int64_t count = parse_integer(parts.back()).value_or(0);
  if (parts.size() != 2 || index < 0 || index >= count || count > limits::frames) return std::nullopt;
  return Shard{static_cast<std::size_t>(index), static_cast<std::size_t>(count)};
}

FrameList Shard::share_of(const FrameList& frames) const {
  const auto start_of = [&](std::size_t share) {
    return frames.begin() + static_cast<std::ptrdiff_t>(frames.size() * share / count);
  };
  return {start_of(index), start_of(index + 1)};
}

}  // namespace fxreel
