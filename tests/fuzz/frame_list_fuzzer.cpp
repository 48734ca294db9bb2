#include <algorithm>
#include <cstdlib>
#include <functional>

#include "base/failure.hpp"
#include "render/frame_list.hpp"

// The text is LIST or LIST;SHARD.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view text(data, size);
  const std::size_t joint = text.find(';');
  try {
    const fxreel::FrameList frames = fxreel::parse_frame_list(text.substr(0, joint));
    if (frames.empty() || frames.front() < 0 ||
        std::ranges::adjacent_find(frames, std::greater_equal()) != frames.end())
      std::abort();
    const auto shard =
        joint == std::string_view::npos ? std::nullopt : fxreel::Shard::parse(text.substr(joint + 1));
    if (shard && !std::ranges::includes(frames, shard->share_of(frames))) std::abort();
  } catch (const fxreel::Failure&) {
    return 0;
  }
  return 0;
}
