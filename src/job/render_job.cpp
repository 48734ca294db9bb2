#include "job/render_job.hpp"

#include "assets/file_watch.hpp"
#include "base/files.hpp"
#include "frames/file_sinks.hpp"
#include "frames/frame_files.hpp"
#include "job/clips.hpp"
#include "job/long_wait.hpp"
#include "job/render_plan.hpp"
#include "job/scene_loading.hpp"
#include "job/variant_outputs.hpp"
#include "media/encode/shared_packets.hpp"
#include "playback/soundtrack.hpp"

namespace fxreel {
namespace {

void warn_of_sound_at_the_seam(const PlannedOutput& job, const EventHandler& tell) {
  if (!job.loaded.loop || !job.clip || !plan_clip(*job.clip).sound) return;
  for (const std::size_t track : tracks_cut_off(*job.loaded.scene)) {
    tell(event::Warning{fmt::format(
        R"({}: warning: sound[{}] is cut off where the loop starts over; give it a "fade_out", or a "trim" that fits the duration)",
        job.output.text(), track)});
  }
}

/// For every output before any is drawn, as a later one's turn may be hours away.
void check_outputs(const std::vector<PlannedOutput>& jobs) {
  for (const PlannedOutput& job : jobs) {
    if (job.frames.empty() || job.output.is_standard_output()) continue;
    check_writable(job.output.path_of(job.frames.front()));
  }
}

/// Warns of the frames of other renders that lie among a job's, and gives their paths.
std::vector<std::filesystem::path> name_frames_left(const PlannedOutput& job, const EventHandler& tell) {
  FrameList left;
  try {
    if (job.record) left = frames_left_by_others(job.output, *job.record, job.asked);
  } catch (const Failure&) {
    // A shard with no frames made no folder, and one that can be written need not be readable.
  }
  std::vector<std::filesystem::path> paths;
  paths.reserve(left.size());
  for (const FrameNumber frame : left) paths.emplace_back(job.output.path_of(frame));
  if (!left.empty()) {
    tell(event::Warning{fmt::format("{}: warning: an earlier render left {} there: {}", job.output.text(),
                                    counted(left.size(), "stale frame"), files_named(job.output, left))});
  }
  return paths;
}

}  // namespace

Value RenderJob::plan(const EventHandler& tell, std::set<std::filesystem::path>& read) const {
  const JobContext::Binding bound(context_);
  WatchedAssets assets(read);
  const std::vector<PlannedOutput> outputs = plan_outputs(request_, *assets, tell);
  return plan_of(outputs, *assets, request_.drawing.level());
}

RenderResult RenderJob::run(const EventHandler& tell, std::set<std::filesystem::path>& read) {
  const JobContext::Binding bound(context_);
  WatchedAssets assets(read);
  // Before the renderer, so that bad input is reported on a host with no GL too.
  std::vector<PlannedOutput> outputs = plan_outputs(request_, *assets, tell);
  check_outputs(outputs);
  const bool first = !renderer_;
  if (first) renderer_ = make_renderer(request_.drawing, tell);
  for (const PlannedOutput& output : outputs) tell_of_loop(output.loaded, tell);
  if (first) tell(event::DriverChosen{renderer_->driver()});
  RenderResult result{renderer_->driver(), {}};
  for (std::span rest(outputs); !rest.empty();) {
    const SharedFrames shared = shared_frames_of(rest, request_);
    const auto packets =
        shared.is_shared.empty() ? nullptr : std::make_shared<SharedPackets>(shared.is_shared);
    for (PlannedOutput& output : rest.first(shared.outputs)) {
      if (output.clip) output.clip->shared = packets;
      tell(event::OutputRendered{
          result.outputs.emplace_back(render(output, shared.is_shared, rest.front(), tell))});
    }
    rest = rest.subspan(shared.outputs);
  }
  return result;
}

RenderedOutput RenderJob::render(const PlannedOutput& output, const std::vector<bool>& is_shared,
                                 const PlannedOutput& first, const EventHandler& tell) {
  const auto start = std::chrono::steady_clock::now();
  JobContext context = context_;
  if (request_.profile) context.profiler = std::make_shared<Profiler>();
  const JobContext::Binding bound(context);
  const PixelSize drawn = output_size(output.loaded.screen, request_.drawing.level());
  RenderedOutput rendered{.plan = output, .drawn = drawn, .written = drawn, .profile = context.profiler};
  if (output.clip) {
    const ClipFormat format = plan_clip(*output.clip).format;
    rendered.written = format.written_size(drawn);
    rendered.codec = format.codec;
  }
  warn_of_sound_at_the_seam(output, tell);
  warn_of_long_wait(output.output.text(), *output.loaded.scene, output.frames, tell);

  if (output.sheet) {
    rendered.sheet = write_sheet(output, request_, *renderer_, tell);
    rendered.drawn = rendered.written = {rendered.sheet->width, rendered.sheet->height};
  } else {
    rendered.shared = draw(output, is_shared, first, tell);
  }
  rendered.stale = name_frames_left(output, tell);
  rendered.elapsed = seconds_since(start);
  return rendered;
}

std::size_t RenderJob::draw(const PlannedOutput& output, const std::vector<bool>& is_shared,
                            const PlannedOutput& first, const EventHandler& tell) {
  FrameSampler sampler(output.loaded, request_.drawing.level(),
                       request_.debug ? Overlay::debug : Overlay::none);
  FrameFileSink files(output.output, output.format, sampler.transparency(), output.record);
  const std::unique_ptr<Sink> clip = output.clip ? start_clip(*output.clip, tell) : nullptr;
  FrameList own;
  for (std::size_t i = 0; i < output.frames.size(); ++i) {
    throw_if_stopped();
    if (&output == &first || is_shared.empty() || !is_shared[i]) {
      own.push_back(output.frames[i]);
    } else if (!clip) {
      files.copy(output.frames[i], first.output);
    }
  }
  tell(event::OutputStarted{output.output.text(), own.size()});
  renderer_->render(sampler, own, clip ? *clip : files, [&](std::size_t done) {
    tell(event::FrameDone{done, own[done - 1]});
  });
  tell(event::FramesDone());
  return output.frames.size() - own.size();
}

}  // namespace fxreel
