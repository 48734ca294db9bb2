#pragma once

extern "C" {
#include <libavcodec/bsf.h>
}

#include <map>
#include <optional>
#include <string>

#include "media/ffmpeg/decoder.hpp"
#include "media/footage/media_index.hpp"

struct AVFormatContext;

namespace fxreel {

/// Finds the size, colours and scan of a stream's pictures, and where those change. It decodes only the key
/// frames whose headers differ from the last.
class PictureProbe {
 public:
  /// `aperture` is the one that the container declares.
  PictureProbe(AVFormatContext& format, AVStream& stream, const std::optional<Aperture>& aperture);

  /// For each packet in turn.
  void add(const AVPacket& packet);
  /// Fills in what an index says of pictures, once its frames are numbered. Throws an input `Failure` whose
  /// message is the bare reason.
  void describe(VideoIndex& index) const;

 private:
  /// Bytes that change when the format does; none if the packet does not tell.
  std::string signature_of(const AVPacket& packet);
  DecodedFrame decode_alone(const AVPacket& packet) const;
  /// Without a frame, what FFmpeg found on opening the file.
  PictureFormat format_of(const AVFrame* frame) const;
  Vec2 pixel_shape_of(const AVFrame* frame) const;
  Scan declared_scan() const;
  void find_shape(PictureFormat& picture, Vec2 pixel_shape) const;

  AVFormatContext& format_;
  AVStream& stream_;
  std::optional<Aperture> aperture_;
  bool has_own_tags_;  // a transport stream has only those of its pictures
  Handle<AVBSFContext, av_bsf_free> extractor_;
  std::size_t packets_ = 0;
  std::optional<std::string> signature_;
  std::optional<Vec2> first_coded_shape_;         // of a pixel
  std::map<std::size_t, std::string> headers_;    // by packet
  std::map<std::size_t, PictureFormat> formats_;  // by packet
  bool has_interlaced_frames_ = false;
};

}  // namespace fxreel
