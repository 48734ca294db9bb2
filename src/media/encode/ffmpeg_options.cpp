#include "media/encode/ffmpeg_options.hpp"

extern "C" {
#include <libavutil/dict.h>
}

#include <new>

namespace fxreel {

FfmpegOptions::FfmpegOptions(const std::vector<CodecOption>& options) {
  for (const CodecOption& option : options) {
    if (av_dict_set(&dictionary_, option.key.c_str(), option.value.c_str(), 0) >= 0) continue;
    av_dict_free(&dictionary_);
    throw std::bad_alloc();
  }
}

FfmpegOptions::~FfmpegOptions() { av_dict_free(&dictionary_); }

std::optional<std::string> FfmpegOptions::first_key_left() const {
  const AVDictionaryEntry* entry = av_dict_get(dictionary_, "", nullptr, AV_DICT_IGNORE_SUFFIX);
  return entry != nullptr ? std::optional<std::string>(entry->key) : std::nullopt;
}

}  // namespace fxreel
