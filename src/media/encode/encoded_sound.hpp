#pragma once

#include <functional>
#include <memory>

#include "media/encode/encoder.hpp"

namespace fxreel {

/// Encodes a clip's sound, a stretch at a time, so that it starts with the first frame and ends with the
/// last.
class EncodedSound {
 public:
  using Take = std::function<void(AVPacket&)>;

  /// Of the clip's sound, lowered wherever a lossy codec would bring it over the true peak's ceiling.
  explicit EncodedSound(const ClipSettings& settings);
  /// Of a feed just as it is.
  EncodedSound(const ClipSettings& settings, std::shared_ptr<SoundFeed> feed);

  const AVCodecContext& context() const { return encoder_.context(); }
  /// The first sample that a packet decodes to. It is negative for the encoder's priming.
  SampleNumber start_of(const AVPacket& packet) const;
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
