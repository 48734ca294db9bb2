#include <fmt/core.h>

#include "assets/file_watch.hpp"
#include "base/files.hpp"
#include "cli/console.hpp"
#include "cli/long_wait.hpp"
#include "cli/progress.hpp"
#include "cli/render_jobs.hpp"
#include "cli/render_plan.hpp"
#include "cli/stats.hpp"
#include "cli/watching.hpp"
#include "frames/file_sinks.hpp"
#include "frames/frame_files.hpp"
#include "json/json.hpp"
#include "render/soundtrack.hpp"
#include "scene/target.hpp"

namespace fxreel {
namespace {

void warn_of_sound_at_the_seam(const RenderJob& job) {
  if (!job.loaded.loop || !job.clip || !plan_clip(*job.clip).sound) return;
  for (const std::size_t track : tracks_cut_off(*job.loaded.scene)) {
    print_message(fmt::format(
        R"({}: warning: sound[{}] is cut off where the loop starts over; give it a "fade_out", or a "trim" that fits the duration)",
        job.output.text(), track));
  }
}

/// For every output before any is drawn, as a later one's turn may be hours away.
void check_outputs(const std::vector<RenderJob>& jobs) {
  for (const RenderJob& job : jobs) {
    if (job.frames.empty() || job.output.is_standard_output()) continue;
    check_writable(job.output.path_of(job.frames.front()));
  }
}

/// Warns of the frames of other renders that lie among a job's, and gives their paths.
Value::List name_frames_left(const RenderJob& job) {
  FrameList left;
  try {
    if (job.record) left = frames_left_by_others(job.output, *job.record, job.asked);
  } catch (const Failure&) {
    // A shard with no frames made no folder, and one that can be written need not be readable.
  }
  Value::List paths;
  for (const FrameNumber frame : left) paths.emplace_back(job.output.path_of(frame).string());
  if (!left.empty()) {
    print_message(fmt::format("{}: warning: an earlier render left {} there: {}", job.output.text(),
                              counted(left.size(), "stale frame"), files_named(job.output, left)));
  }
  return paths;
}

class RenderRun {
 public:
  explicit RenderRun(const Arguments& arguments)
      : arguments_(arguments),
        options_(arguments),
        overlay_(arguments.has(option::debug) ? Overlay::debug : Overlay::none),
        progress_(progress_form_of(arguments)),
        quiet_(arguments.has(option::quiet)),
        json_(arguments.has(option::json)),
        stats_(arguments.has(option::stats)) {}

  void run(std::set<std::filesystem::path>& read) {
    WatchedAssets assets(read);
    // Before the renderer, so that bad input is reported on a host with no GL too.
    const std::vector<RenderJob> jobs = plan_render_jobs(arguments_, options_.quality, *assets);
    if (arguments_.has(option::plan)) return print_result(to_json(plan_of(jobs, *assets, options_.quality)));
    check_outputs(jobs);
    const bool first = !renderer_;
    if (first) renderer_ = options_.make_renderer();
    for (const RenderJob& job : jobs) print_loop(job.loaded, arguments_);
    const DriverInfo& driver = renderer_->driver();
    if (first && !quiet_ && progress_ != ProgressForm::json)
      print_message(fmt::format("drawing with {} on {}", driver.renderer, driver.platform));
    Value::List outputs;
    for (const RenderJob& job : jobs)
      outputs.push_back(with_loop(stats_ ? run_timed_job(job) : run_job(job), job.loaded));
    if (json_) {
      print_result(to_json(Value::Object{
          {"backend", name_of(driver.backend)}, {"renderer", driver.renderer}, {"outputs", outputs}}));
    }
  }

 private:
  Value run_timed_job(const RenderJob& job) {
    Profiler sheet;  // NOLINT(misc-const-correctness): stopwatches add to it
    Value output = run_job(job);
    output.set("stats", stats_value(sheet, job.frames.size()));
    if (!json_) print_message(stats_table(sheet, job.frames.size()));
    return output;
  }

  Value run_job(const RenderJob& job) {
    const auto start = std::chrono::steady_clock::now();
    const PixelSize drawn = output_size(job.loaded.screen, options_.quality);
    const std::optional<ClipFormat> format =
        job.clip ? std::optional(plan_clip(*job.clip).format) : std::nullopt;
    const PixelSize written = format ? format->written_size(drawn) : drawn;
    warn_of_sound_at_the_seam(job);
    warn_of_long_wait(job.output.text(), *job.loaded.scene, job.frames);
    render(job);
    Value::List stale = name_frames_left(job);

    const FrameRate fps = job.loaded.scene->settings.fps;
    const Seconds elapsed = seconds_since(start);
    if (!quiet_ && !json_ && !job.output.is_standard_output()) {
      const std::string kept = job.kept > 0 ? fmt::format(" and {} kept", job.kept) : "";
      print_result(fmt::format("{}: {}{}, {}, {} fps, in {:.2f} s\n", job.output.text(),
                               counted(job.frames.size(), "frame"), kept, to_string(written), to_string(fps),
                               elapsed));
      flush_results();
    }
    return Value::Object{{"path", job.output.text()},
                         {"kind", job.sheet ? "sprite_sheet" : name_of(job.output.kind())},
                         {"device", job.device ? Value(*job.device) : Value()},
                         {"target", job.target ? Value(job.target->label()) : Value()},
                         {"codec", format ? Value(name_of(format->codec)) : Value()},
                         {"frames", job.frames.size()},
                         {"kept", job.kept},
                         {"stale", std::move(stale)},
                         {"width", written.width},
                         {"height", written.height},
                         {"padded", written != drawn},
                         {"fps", to_string(fps)},
                         {"seconds", std::round(elapsed * 1000) / 1000}};
  }

  static std::unique_ptr<Sink> file_sink_for(const RenderJob& job, Transparency transparency) {
    if (!job.sheet) return std::make_unique<FrameFileSink>(job.output, job.format, transparency, job.record);
    return std::make_unique<SpriteSheetSink>(job.output.text(), *job.sheet, job.loaded.scene->settings.fps,
                                             transparency);
  }

  void render(const RenderJob& job) {
    FrameSampler sampler(job.loaded, options_.quality, overlay_);
    const auto fill = [&](Sink& sink) {
      ProgressDisplay progress(job.output.text(), job.frames.size(), progress_);
      renderer_->render(sampler, job.frames, sink,
                        [&](std::size_t done) { progress.update(done, job.frames[done - 1]); });
    };
    if (job.clip) return write_clip(*job.clip, quiet_, fill);
    fill(*file_sink_for(job, sampler.transparency()));
  }

  const Arguments& arguments_;
  RenderOptions options_;
  Overlay overlay_;
  ProgressForm progress_;
  bool quiet_;
  bool json_;
  bool stats_;
  std::unique_ptr<Renderer> renderer_;
};

Outcome run_render(const Arguments& arguments) {
  RenderRun render(arguments);
  return run_watched(arguments, [&render](std::set<std::filesystem::path>& read) {
    render.run(read);
    return Outcome::done;
  });
}

}  // namespace

Command render_command() {
  return {
      "render",
      "Render a scene to PNG frames or a clip",
      {"scene.json -o clip.mp4 --device 1080p", "scene.json -o frames/ --frames 0-59",
       "scene.json -o frames/ --shard 0/4 --resume", "motes -o still.png --time 2 --set '*.count=500'",
       "scene.json -o still.png --time 2 --watch",
       "explosion -o sheet.png --sprite-sheet --size 192x128 --fps 20 --set background=transparent",
       "scene.json -o '{device}.png' --device iphone-16:portrait --device ipad",
       "scene.json -o '{target}.mp4' --target steam --target app-store-iphone:portrait"},
      with_scene_options({option::scene, option::output, option::frames, option::time, option::shard,
                          option::resume, option::plan, option::progress, option::codec, option::codec_option,
                          option::bit_depth, option::view, option::sprite_sheet, option::padding,
                          option::columns, option::trim, option::watch, option::debug, option::stats}),
      run_render};
}

}  // namespace fxreel
