#pragma once

#include <functional>
#include <memory>

#include "media/encoder.hpp"

namespace fxreel {

/// Encodes a clip's sound, a stretch at a time, so that it starts with the first frame and ends with the
/// last.
class EncodedSound {
 public:
  using Take = std::function<void(AVPacket&)>;

  explicit EncodedSound(const ClipSettings& settings);

  const AVCodecContext& context() const { return encoder_.context(); }
  /// As many whole blocks as end before a sample.
  void encode_until(SampleNumber end, const Take& take);
  void finish(const Take& take);

 private:
  void encode_block(SampleNumber count, const Take& take);
  void encode(const AVFrame* frame, const Take& take);

  Encoder encoder_;
  std::shared_ptr<SoundFeed> feed_;
  SampleNumber block_;
  SampleNumber end_;
  SampleNumber next_ = 0;
  SampleNumber shift_ = 0;  // of each packet's time
  bool drops_priming_;
};

}  // namespace fxreel
