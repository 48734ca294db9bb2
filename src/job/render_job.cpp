#include "job/render_job.hpp"

#include "assets/file_watch.hpp"
#include "base/files.hpp"
#include "frames/file_sinks.hpp"
#include "frames/frame_files.hpp"
#include "job/clips.hpp"
#include "job/long_wait.hpp"
#include "job/render_plan.hpp"
#include "job/scene_loading.hpp"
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

std::unique_ptr<Sink> sink_for(const PlannedOutput& job, Transparency transparency,
                               const EventHandler& tell) {
  if (job.clip) return start_clip(*job.clip, tell);
  if (!job.sheet) return std::make_unique<FrameFileSink>(job.output, job.format, transparency, job.record);
  return std::make_unique<SpriteSheetSink>(job.output.text(), *job.sheet, job.loaded.scene->settings.fps,
                                           transparency);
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
  const std::vector<PlannedOutput> outputs = plan_outputs(request_, *assets, tell);
  check_outputs(outputs);
  const bool first = !renderer_;
  if (first) renderer_ = make_renderer(request_.drawing, tell);
  for (const PlannedOutput& output : outputs) tell_of_loop(output.loaded, tell);
  if (first) tell(event::DriverChosen{renderer_->driver()});
  RenderResult result{renderer_->driver(), {}};
  for (const PlannedOutput& output : outputs)
    tell(event::OutputRendered{result.outputs.emplace_back(render(output, tell))});
  return result;
}

RenderedOutput RenderJob::render(const PlannedOutput& output, const EventHandler& tell) {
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

  FrameSampler sampler(output.loaded, request_.drawing.level(),
                       request_.debug ? Overlay::debug : Overlay::none);
  const std::unique_ptr<Sink> sink = sink_for(output, sampler.transparency(), tell);
  tell(event::OutputStarted{output.output.text(), output.frames.size()});
  renderer_->render(sampler, output.frames, *sink, [&](std::size_t done) {
    tell(event::FrameDone{done, output.frames[done - 1]});
  });
  tell(event::FramesDone());
  rendered.stale = name_frames_left(output, tell);
  rendered.elapsed = seconds_since(start);
  return rendered;
}

}  // namespace fxreel
