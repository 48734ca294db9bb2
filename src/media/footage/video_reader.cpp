#include "media/footage/video_reader.hpp"

extern "C" {
#include <libavcodec/avcodec.h>
}

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <optional>
#include <utility>

#include "base/failure.hpp"
#include "base/limits.hpp"
#include "media/ffmpeg/ffmpeg_messages.hpp"
#include "media/ffmpeg/frame_pixels.hpp"
#include "media/footage/deinterlacing.hpp"
#include "media/footage/footage_pixels.hpp"
#include "media/footage/stream_reader.hpp"
#include "media/footage/video_indexer.hpp"

namespace fxreel {
namespace {

/// VP9 and AV1 can change size between key frames, where the index does not see it. Clear margins then keep
/// the proportions.
Image with_shape_of(Image image, PixelSize shape) {
  const double scale = std::max(static_cast<double>(image.width()) / shape.width,
                                static_cast<double>(image.height()) / shape.height);
  const PixelSize size{static_cast<int>(std::lround(shape.width * scale)),
                       static_cast<int>(std::lround(shape.height * scale))};
  constexpr int rounding = 2;  // pixels
  const int left = (size.width - image.width()) / 2;
  const int top = (size.height - image.height()) / 2;
  if (std::max(left, top) < rounding || size.area() > static_cast<std::size_t>(limits::image_pixels))
    return image;
  Image padded(size);
  for (int y = 0; y < image.height(); ++y) std::ranges::copy(image.row(y), &padded.at(left, top + y));
  return padded;
}

}  // namespace

/// A decoder on its way through a file. The index alone says which frame is which: each packet is
/// known by its place in the file, and carries that through the decoder instead of its time.
class VideoReader::Run {
 public:
  Run(const MediaIndex& file, Work& work) : file_(file), index_(*file.video), work_(work) {}

  DecodedFrame progressive_frame(FrameNumber number, VideoField field) {
    std::erase_if(woven_, [number](const auto& kept) { return std::abs(kept.first - number) > 1; });
    const PictureFormat& format = index_.format_of(number);
    // The earlier neighbour first, which saves going back for it.
    if (format.is_interlaced) woven_frame(number - 1);
    const AVFrame& frame = woven_.contains(number) ? *woven_[number] : reach(number);
    const Scan scan = scan_of(frame) != Scan::progressive ? scan_of(frame) : format.declared_scan;
    if (scan == Scan::progressive) return DecodedFrame(allocated(av_frame_clone(&frame)));
    const AVFrame& woven = *woven_frame(number);
    const AVFrame* before = woven_frame(number - 1);
    const AVFrame* after = woven_frame(number + 1);
    try {
      return deinterlaced(before, woven, after, scan, field);
    } catch (const Failure& failure) {
      report_unreadable(file_, failure.what());
    }
  }

 private:
  struct Decoded {
    DecodedFrame frame;
    FrameNumber number = 0;
  };

  /// Null beyond either end.
  const AVFrame* woven_frame(FrameNumber number) {
    if (number < 0 || number >= std::ssize(index_.times)) return nullptr;
    if (!woven_.contains(number)) woven_.emplace(number, allocated(av_frame_clone(&reach(number))));
    return woven_[number].get();
  }

  /// Where a packet gives no frame, the one before it stays.
  const AVFrame& reach(FrameNumber number) {
    const auto after = std::ranges::upper_bound(index_.entries, number, {}, &VideoIndex::Entry::first_frame);
    const auto entry = static_cast<std::size_t>(after - index_.entries.begin()) - 1;
    constexpr std::size_t cheaper_than_a_seek = 8;  // packets
    if (!shown_ || number < shown_->number ||
        index_.entries[entry].packet > next_packet_ + cheaper_than_a_seek)
      start_for(number, entry);
    while (shown_->number < number) {
      if (!ahead_) ahead_ = decode();
      if (!ahead_ || ahead_->number > number) break;
      shown_ = std::exchange(ahead_, std::nullopt);
    }
    constexpr FrameNumber most_missing = 8;
    if (number - shown_->number > most_missing) fail(shown_->number + 1, "frames are missing");
    return *shown_->frame;
  }

  [[noreturn]] void fail(FrameNumber frame, std::string_view detail) const {
    const FrameNumber last = static_cast<FrameNumber>(index_.times.size()) - 1;
    const FrameNumber near = std::min(frame != VideoIndex::hidden ? frame : next_frame_, last);
    report_damage(file_, index_.times[static_cast<std::size_t>(near)], detail);
  }

  /// Some key frames give a whole picture only many frames later, so this may have to go further back.
  void start_for(FrameNumber number, std::size_t entry) {
    ahead_.reset();
    for (std::size_t back = 1;; entry -= std::min(back, entry), back *= 2) {
      start_at(entry);
      shown_ = decode();
      if (entry == 0 || (shown_ && shown_->number <= number)) break;
    }
    if (!shown_) fail(0, "no frame could be decoded");
    if (entry == 0) shown_->number = 0;
  }

  void start_at(std::size_t entry) {
    ++work_.starts;
    entry_ = index_.entries[entry];
    next_frame_ = entry_.first_frame;
    bool landed = false;
    if (entry > 0 && !stream_) stream_.emplace(file_, index_.stream);
    // Containers seek to different sides of a stamp, and some cannot seek at all.
    for (std::size_t back = 0; back < entry && !landed; back = 2 * back + 1) landed = seek_to(entry - back);
    if (!landed) {
      stream_.emplace(file_, index_.stream);
      next_packet_ = 0;
      holds_packet_ = false;
    }
    while (next_packet_ < entry_.packet) take_packet();
    const auto later = index_.headers.upper_bound(entry_.packet);
    stream_->restart_decoder(later != index_.headers.begin() ? std::string_view(std::prev(later)->second)
                                                             : "");
  }

  /// Tells whether it came to a known key frame no later than the one to start at.
  bool seek_to(std::size_t entry) {
    if (stream_->seek(index_.packets[index_.entries[entry].packet]) < 0) return false;
    const AVPacket& packet = stream_->packet();
    do {
      if (stream_->read_packet() < 0) return false;
    } while ((packet.flags & AV_PKT_FLAG_KEY) == 0);
    for (std::size_t i = entry_.packet + 1; i-- > 0;) {
      const VideoIndex::Packet& known = index_.packets[i];
      if (!known.is_key || known.file_stamp != stamp_of(packet) || known.bytes != packet.size) continue;
      if (index_.is_spliced && known.position != packet.pos) continue;
      next_packet_ = i;
      return holds_packet_ = true;
    }
    return false;
  }

  AVPacket& take_packet() {
    const VideoIndex::Packet& expected = index_.packets[next_packet_];
    const bool is_there = std::exchange(holds_packet_, false) || stream_->read_packet() >= 0;
    AVPacket& packet = stream_->packet();
    if (!is_there || packet.size != expected.bytes)
      fail(expected.frame, "a frame is not where it was on loading");
    packet.pts = packet.dts = static_cast<std::int64_t>(next_packet_++);
    packet.flags &= ~AV_PKT_FLAG_DISCARD;
    return packet;
  }

  /// Such a frame follows the key frame in the file, but shows before it and needs frames from before it.
  bool leads_the_entry(const VideoIndex::Packet& packet) const {
    return packet.stamp < index_.packets[entry_.packet].stamp;
  }

  void feed_decoder() {
    const FfmpegMessages messages;
    if (next_packet_ == index_.packets.size()) {
      const int result = avcodec_send_packet(&stream_->decoder(), nullptr);
      if (result < 0) fail(VideoIndex::hidden, messages.explain(result));
      return;
    }
    ++work_.packets;
    const VideoIndex::Packet& packet = index_.packets[next_packet_];
    const int result = avcodec_send_packet(&stream_->decoder(), &take_packet());
    if (result < 0 && !leads_the_entry(packet)) fail(packet.frame, messages.explain(result));
  }

  /// The next frame that shows, if there is one.
  std::optional<Decoded> decode() {
    DecodedFrame frame(allocated(av_frame_alloc()));
    for (;;) {
      const FfmpegMessages messages;
      const int result = avcodec_receive_frame(&stream_->decoder(), frame.get());
      if (result == AVERROR_EOF) return std::nullopt;
      if (result == AVERROR(EAGAIN)) {
        feed_decoder();
        continue;
      }
      const auto place = static_cast<std::size_t>(frame->pts);
      if (result < 0 || place >= index_.packets.size()) fail(VideoIndex::hidden, messages.explain(result));
      const VideoIndex::Packet& packet = index_.packets[place];
      if (leads_the_entry(packet)) continue;
      if (frame->decode_error_flags != 0 || (frame->flags & AV_FRAME_FLAG_CORRUPT) != 0)
        fail(packet.frame, "a part of the frame could not be decoded");
      if (packet.frame == VideoIndex::hidden) continue;
      const FrameNumber number = index_.stamps_give_order ? packet.frame : next_frame_;
      if (number < next_frame_) continue;
      next_frame_ = number + 1;
      return Decoded{std::move(frame), number};
    }
  }

  const MediaIndex& file_;
  const VideoIndex& index_;
  Work& work_;
  std::optional<StreamReader> stream_;
  VideoIndex::Entry entry_;  // where the decoder started
  std::size_t next_packet_ = 0;
  bool holds_packet_ = false;  // a seek has read the next one already
  FrameNumber next_frame_ = 0;
  std::optional<Decoded> shown_;
  std::optional<Decoded> ahead_;
  std::map<FrameNumber, DecodedFrame> woven_;  // the last interlaced frame and its neighbours
};

VideoReader::VideoReader(std::shared_ptr<const MediaIndex> file) : file_(std::move(file)) {}

VideoReader::~VideoReader() = default;

Image VideoReader::frame(FrameNumber number, VideoField field) {
  const FfmpegMessages silence;
  // A run that fails is not put back.
  std::unique_ptr<Run> run = run_ ? std::move(run_) : std::make_unique<Run>(*file_, work_);
  const DecodedFrame frame = run->progressive_frame(number, field);
  run_ = std::move(run);

  const VideoIndex& video = *file_->video;
  const PictureFormat& format = video.format_of(number);
  if (video.sections.size() > 1) {
    // A decoder keeps the tags of earlier pictures where later ones have none.
    frame->colorspace = static_cast<AVColorSpace>(format.matrix);
    frame->color_range = static_cast<AVColorRange>(format.range);
  }
  frame->color_primaries = static_cast<AVColorPrimaries>(format.coding.primaries);
  frame->color_trc = static_cast<AVColorTransferCharacteristic>(format.coding.transfer);
  const ToneMapper* tone_mapper = tone_mapper_for(format.coding);
  const bool is_as_indexed = PixelSize{frame->width, frame->height} == format.stored;
  Image image = format.aperture && is_as_indexed
                    ? footage_pixels(*frame, tone_mapper, *format.aperture)
                    : with_shape_of(footage_pixels(*frame, tone_mapper), format.stored);
  return upright(std::move(image), video.orientation);
}

const ToneMapper* VideoReader::tone_mapper_for(ColorCoding coding) {
  if (!coding.needs_conversion()) return nullptr;
  if (!tone_mapper_ || tone_mapper_->first != coding) tone_mapper_.emplace(coding, ToneMapper(coding));
  return &tone_mapper_->second;
}

}  // namespace fxreel
