#include "media/footage/deinterlacing.hpp"

extern "C" {
#include <libavfilter/avfilter.h>
#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>
}
#include <fmt/format.h>

#include <string>

#include "base/failure.hpp"
#include "media/ffmpeg/ffmpeg_messages.hpp"

namespace fxreel {
namespace {

/// A graph serves one picture, so that nothing earlier can bear on it.
class Yadif {
 public:
  Yadif(const AVFrame& like, Scan scan) {
    graph_->nb_threads = 1;
    graph_->scale_sws_opts = av_strdup("flags=bitexact+accurate_rnd");
    source_ = add("buffer", fmt::format("video_size={}x{}:pix_fmt={}:time_base=1/1", like.width, like.height,
                                        like.format));
    AVFilterContext* filter = add("yadif", fmt::format("mode=send_field:deint=interlaced:parity={}",
                                                       scan == Scan::top_first ? "tff" : "bff"));
    sink_ = add("buffersink", "");
    check(avfilter_link(source_, 0, filter, 0));
    check(avfilter_link(filter, 0, sink_, 0));
    check(avfilter_graph_config(graph_.get(), nullptr));
  }

  /// A frame that is only a neighbour passes through untouched.
  void send(const AVFrame& frame, bool is_neighbour) {
    const DecodedFrame copy(allocated(av_frame_clone(&frame)));
#ifdef AV_FRAME_FLAG_INTERLACED
    copy->flags = is_neighbour ? 0 : AV_FRAME_FLAG_INTERLACED;
#endif
#if LIBAVUTIL_VERSION_MAJOR < 60  // FFmpeg 6.1 and 7 have both, and this one would set the flag again
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    copy->interlaced_frame = is_neighbour ? 0 : 1;
#pragma GCC diagnostic pop
#endif
    copy->repeat_pict = 0;
    copy->pts = sent_++;
    check(av_buffersrc_add_frame(source_, copy.get()));
  }

  DecodedFrame receive() {
    DecodedFrame frame(allocated(av_frame_alloc()));
    check(av_buffersink_get_frame(sink_, frame.get()));
    return frame;
  }

 private:
  void check(int result) const {
    if (result < 0)
      throw Failure(Fault::input,
                    fmt::format("it could not be deinterlaced ({})", messages_.explain(result)));
  }

  AVFilterContext* add(const char* name, const std::string& options) {
    AVFilterContext* filter = nullptr;
    check(avfilter_graph_create_filter(&filter, avfilter_get_by_name(name), name,
                                       options.empty() ? nullptr : options.c_str(), nullptr, graph_.get()));
    return filter;
  }

  FfmpegMessages messages_;
  Handle<AVFilterGraph, avfilter_graph_free> graph_{allocated(avfilter_graph_alloc())};
  AVFilterContext* source_ = nullptr;
  AVFilterContext* sink_ = nullptr;
  std::int64_t sent_ = 0;
};

}  // namespace

Scan scan_of(const AVFrame& frame) {
#ifdef AV_FRAME_FLAG_INTERLACED
  if ((frame.flags & AV_FRAME_FLAG_INTERLACED) == 0) return Scan::progressive;
  return (frame.flags & AV_FRAME_FLAG_TOP_FIELD_FIRST) != 0 ? Scan::top_first : Scan::bottom_first;
#else
  if (frame.interlaced_frame == 0) return Scan::progressive;
  return frame.top_field_first != 0 ? Scan::top_first : Scan::bottom_first;
#endif
}

DecodedFrame deinterlaced(const AVFrame* before, const AVFrame& frame, const AVFrame* after, Scan scan,
                          VideoField field) {
  constexpr int least_side = 8;  // the filter reads three samples to either side, of chroma too
  if (frame.width < least_side || frame.height < least_side)
    return DecodedFrame(allocated(av_frame_clone(&frame)));
  const auto fits = [&frame](const AVFrame* other) {
    return other != nullptr && other->width == frame.width && other->height == frame.height &&
           other->format == frame.format;
  };
  // Where one neighbour is missing, the other shows what moves better than the frame itself would.
  if (!fits(before)) before = fits(after) ? after : &frame;
  if (!fits(after)) after = before;
  Yadif yadif(frame, scan);
  yadif.send(*before, true);
  yadif.send(frame, false);
  yadif.send(*after, true);
  yadif.receive();
  if (field == VideoField::second) yadif.receive();
  return yadif.receive();
}

}  // namespace fxreel
