#include "media/ffmpeg/ffmpeg_messages.hpp"

extern "C" {
#include <libavutil/avutil.h>
}

#include <array>
#include <cstdio>
#include <mutex>
#include <utility>

#include "base/text.hpp"

namespace fxreel {
namespace {

thread_local std::string* listener = nullptr;

void collect(void* /*context*/, int level, const char* format, va_list arguments) {
  constexpr std::size_t most_kept = 4096;
  if (listener == nullptr || level > AV_LOG_WARNING || listener->size() > most_kept) return;
  std::array<char, 512> line{};
  if (std::vsnprintf(line.data(), line.size(), format, arguments) > 0) *listener += line.data();
}

}  // namespace

FfmpegMessages::FfmpegMessages() : outer_(std::exchange(listener, &text_)) {
  static std::once_flag once;
  std::call_once(once, av_log_set_callback, collect);
}

FfmpegMessages::~FfmpegMessages() { listener = outer_; }

std::string FfmpegMessages::explain(int error) const {
  return text_.empty() ? ffmpeg_error_text(error) : std::string(trimmed(split(text_, '\n').front()));
}

std::string ffmpeg_error_text(int error) {
  std::array<char, AV_ERROR_MAX_STRING_SIZE> words{};
  av_strerror(error, words.data(), words.size());
  return words.data();
}

std::string ffmpeg_version() { return av_version_info(); }

}  // namespace fxreel
