#pragma once

#include <optional>
#include <string>
#include <vector>

#include "media/encode/clip_settings.hpp"

struct AVDictionary;

namespace fxreel {

/// Options for a call to FFmpeg, which takes out those that it knows. Of two with one key, the later counts.
class FfmpegOptions {
 public:
  explicit FfmpegOptions(const std::vector<CodecOption>& options);
  FfmpegOptions(const FfmpegOptions&) = delete;
  FfmpegOptions& operator=(const FfmpegOptions&) = delete;
  ~FfmpegOptions();

  AVDictionary** pointer() { return &dictionary_; }
  std::optional<std::string> first_key_left() const;

 private:
  AVDictionary* dictionary_ = nullptr;
};

}  // namespace fxreel
