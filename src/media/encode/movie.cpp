#include "media/encode/movie.hpp"

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
}
#include <fmt/format.h>

#include <functional>
#include <numeric>

#include "base/handle.hpp"
#include "base/job_context.hpp"
#include "media/encode/ffmpeg_options.hpp"
#include "media/encode/palette.hpp"
#include "media/encode/shared_packets.hpp"
#include "media/ffmpeg/ffmpeg_messages.hpp"

namespace fxreel {
namespace {

void close_written_container(AVFormatContext* container) {
  avio_closep(&container->pb);
  avformat_free_context(container);
}

/// Ticks a second in which frames and samples are both whole. The default of 1000 would round the length.
std::int64_t movie_clock(const ClipSettings& settings) {
  const std::int64_t common = std::lcm<std::int64_t>(settings.fps.numerator, sound_rate);
  return settings.sound && common <= 1'000'000 ? common : settings.fps.numerator;
}

std::vector<CodecOption> muxer_options(const ClipSettings& settings) {
  switch (settings.format.container) {
    case Container::mp4:
    case Container::mov: {
      const CodecOption clock{"movie_timescale", std::to_string(movie_clock(settings))};
      if (!settings.store || settings.store->edit_lists) return {{"movflags", "+faststart"}, clock};
      // Negative offsets let B-frames start at 0 with no edit.
      return {{"movflags", "+faststart+negative_cts_offsets"},
              {"use_editlist", "0"},
              {"avoid_negative_ts", "disabled"},
              clock};
    }
    case Container::gif:
      return {{"final_delay", std::to_string(settings.length_of(settings.frames - 1, 100))}};
    case Container::apng:
      return {{"plays", "0"},
              {"final_delay", fmt::format("{}/{}", settings.fps.denominator, settings.fps.numerator)}};
    default: return {};
  }
}

/// Has a GIF's frame cleared before the next. FFmpeg asks for that only if the frame itself has a clear
/// pixel.
void dispose_to_background(std::span<std::uint8_t> frame) {
  constexpr std::size_t header = 13;  // bytes
  std::size_t control = 0;            // where the graphic control extension starts
  if (frame[0] == 'G') control = header + ((frame[10] & 0x80U) != 0 ? 3 * AVPALETTE_COUNT : 0);
  // The background is clear only if the frame names a clear index.
  if ((frame[control + 3] & 1U) == 0) frame[control + 6] = Palette::clear_index;
  frame[control + 3] = 0x09;
}

}  // namespace

Movie::Movie(const std::filesystem::path& path, const ClipSettings& settings)
    : settings_(settings),
      video_(Encoder::for_video(settings)),
      sound_(settings.sound ? std::make_optional<EncodedSound>(settings) : std::nullopt),
      file_(path),
      copies_(settings.shared && settings.shared->is_recorded()) {
  // "file:" and an absolute path, so that no name can be taken for a URL.
  const std::string url = "file:" + std::filesystem::absolute(file_.temporary_path()).string();
  const ContainerTraits& traits = traits_of(settings.format.container);
  AVFormatContext* container = nullptr;
  check_written(avformat_alloc_output_context2(&container, nullptr, traits.muxer, url.c_str()));
  container_.reset(container, close_written_container);
  container_->flags |= AVFMT_FLAG_BITEXACT;
  add_stream(video_.context());
  if (sound_) add_stream(sound_->context());
  if (traits.captions && !settings.captions.captions.empty())
    captions_.emplace(settings.captions, *traits.captions, *container_);
  FfmpegOptions only_files({CodecOption{"protocol_whitelist", "file"}});
  check_written(avio_open2(&container_->pb, url.c_str(), AVIO_FLAG_WRITE, nullptr, only_files.pointer()));
  FfmpegOptions layout(muxer_options(settings));
  check_written(avformat_write_header(container_.get(), layout.pointer()));
}

void Movie::append(AVFrame& frame) {
  FrameNumber place = places_.empty() ? frames_sent_ : places_.back() + 1;
  while (copies_ && settings_.shared->holds(place)) ++place;
  if (copies_) places_.push_back(place);
  if (settings_.shared && settings_.shared->starts_a_run(place)) frame.pict_type = AV_PICTURE_TYPE_I;
  frame.pts = frames_sent_++;
  video_.encode(&frame, std::bind_front(&Movie::take_picture, this));
  if (!copies_) keep_up_with(frames_sent_);
}

void Movie::keep_up_with(FrameNumber frames) {
  if (sound_)
    sound_->encode_until(first_sample_of(frames, settings_.fps), std::bind_front(&Movie::write_sound, this));
  if (!captions_) return;
  captions_->write_until(settings_.fps.time_of(frames).seconds, [this](AVPacket& packet) {
    check_written(av_interleaved_write_frame(container_.get(), &packet));
  });
}

void Movie::take_picture(AVPacket& packet) {
  if (copies_) {
    copy_shared_pictures();
    packet.pts = places_.at(static_cast<std::size_t>(packet.pts));
  } else if (settings_.shared) {
    settings_.shared->record(packet, pictures_written_);
  }
  write_picture(packet);
}

void Movie::copy_shared_pictures() {
  while (settings_.shared->holds(pictures_written_)) {
    const Handle<AVPacket, av_packet_free> packet(allocated(av_packet_alloc()));
    settings_.shared->play(pictures_written_, *packet);
    write_picture(*packet);
  }
}

void Movie::commit() {
  video_.encode(nullptr, std::bind_front(&Movie::take_picture, this));
  if (copies_) copy_shared_pictures();
  if (sound_) sound_->finish(std::bind_front(&Movie::write_sound, this));
  check_written(av_write_trailer(container_.get()));
  check_written(container_->pb->error);
  check_written(avio_closep(&container_->pb));
  if (settings_.vet) settings_.vet(file_.temporary_path());
  throw_if_stopped();
  file_.commit();
}

void Movie::add_stream(const AVCodecContext& encoder) {
  AVStream& stream = *allocated(avformat_new_stream(container_.get(), nullptr));
  stream.time_base = encoder.time_base;
  if (encoder.codec_type == AVMEDIA_TYPE_VIDEO) stream.avg_frame_rate = encoder.framerate;
  stream.sample_aspect_ratio = encoder.sample_aspect_ratio;
  stream.disposition = AV_DISPOSITION_DEFAULT;
  check_written(avcodec_parameters_from_context(stream.codecpar, &encoder));
  // Apple's players refuse HEVC under its other tag.
  if (encoder.codec_id == AV_CODEC_ID_HEVC && settings_.format.container != Container::mkv)
    stream.codecpar->codec_tag = 'h' | 'v' << 8 | 'c' << 16 | '1' << 24;
}

void Movie::write_picture(AVPacket& packet) {
  throw_if_stopped();  // draining a slow encoder takes many seconds
  packet.duration = 1;
  if (settings_.format.codec == VideoCodec::gif && settings_.format.transparency == Transparency::transparent)
    dispose_to_background({packet.data, static_cast<std::size_t>(packet.size)});
  if (copies_) packet.dts = pictures_written_ - settings_.shared->lead();
  write(packet, 0, video_.context());
  ++pictures_written_;
  if (copies_) keep_up_with(pictures_written_);
}

void Movie::write_sound(AVPacket& packet) { write(packet, 1, sound_->context()); }

void Movie::write(AVPacket& packet, int stream, const AVCodecContext& encoder) {
  packet.stream_index = stream;
  av_packet_rescale_ts(&packet, encoder.time_base, container_->streams[stream]->time_base);
  check_written(av_interleaved_write_frame(container_.get(), &packet));
}

void Movie::check_written(int result) const {
  if (result < 0) file_.fail(ffmpeg_error_text(result));
}

}  // namespace fxreel
