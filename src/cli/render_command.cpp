#include <fmt/core.h>

#include "cli/console.hpp"
#include "cli/progress.hpp"
#include "cli/render_jobs.hpp"
#include "cli/stats.hpp"
#include "render/file_sinks.hpp"
#include "scene/json.hpp"
#include "scene/target.hpp"

namespace fxreel {
namespace {

constexpr Option debug_option{
    "--debug", "", Option::Count::flag,
    "Marks surfaces, nozzles, bodies, light bounds and the safe area over the picture"};

constexpr Option stats_option{"--stats", "", Option::Count::flag, "Shows the time by stage and by layer"};

class RenderRun {
 public:
  explicit RenderRun(const Arguments& arguments)
      : options_(arguments),

        overlay_(arguments.has(debug_option) ? Overlay::debug : Overlay::none),
        quiet_(arguments.has(option::quiet)),
        json_(arguments.has(option::json)),
        stats_(arguments.has(stats_option)),
        jobs_(plan_render_jobs(arguments, options_.quality)),
        renderer_(options_.make_renderer()) {
    for (const RenderJob& job : jobs_) print_loop(job.loaded, arguments);
  }

  void run() {
    const DriverInfo& driver = renderer_->driver();
    if (!quiet_) print_message(fmt::format("drawing with {} on {}", driver.renderer, driver.platform));
    Value::List outputs;
    for (const RenderJob& job : jobs_)
      outputs.push_back(with_loop(stats_ ? run_timed_job(job) : run_job(job), job.loaded));
    if (json_) {
      print_result(to_json(Value::Object{
          {"backend", name_of(driver.backend)}, {"renderer", driver.renderer}, {"outputs", outputs}}));
    }
  }

 private:
  Value run_timed_job(const RenderJob& job) {
    TimeSheet sheet;  // NOLINT(misc-const-correctness): stopwatches add to it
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
    if (job.clip) print_clip_notes(*job.clip, quiet_);
    render(job);

    const FrameRate fps = job.loaded.scene->settings.fps;
    const Seconds elapsed = seconds_since(start);
    if (!quiet_ && !json_ && !job.output.is_standard_output()) {
      print_result(fmt::format("{}: {}, {}, {} fps, in {:.2f} s\n", job.output.text(),
                               counted(job.frames.size(), "frame"), to_string(written), to_string(fps),
                               elapsed));
      flush_results();
    }
    return Value::Object{{"path", job.output.text()},
                         {"kind", name_of(job.output.kind())},
                         {"device", job.device ? Value(*job.device) : Value()},
                         {"target", job.target ? Value(job.target->label()) : Value()},
                         {"codec", format ? Value(name_of(format->codec)) : Value()},
                         {"frames", job.frames.size()},
                         {"width", written.width},
                         {"height", written.height},
                         {"padded", written != drawn},
                         {"fps", to_string(fps)},
                         {"seconds", std::round(elapsed * 1000) / 1000}};
  }

  void render(const RenderJob& job) {
    Shooting shooting(job.loaded, options_.quality, overlay_);
    const std::unique_ptr<Sink> sink =
        job.clip ? open_clip_sink(*job.clip) : std::make_unique<PngSink>(job.output, shooting.transparency());
    if (quiet_ || job.frames.size() == 1) return renderer_->render(shooting, job.frames, *sink);
    ProgressDisplay progress(job.output.text(), job.frames.size());
    renderer_->render(shooting, job.frames, *sink, [&progress](std::size_t done) { progress.update(done); });
  }

  RenderOptions options_;

  Overlay overlay_;
  bool quiet_;
  bool json_;
  bool stats_;
  std::vector<RenderJob>
      jobs_;  // before the renderer, so that bad input is reported on a host with no GL too
  std::unique_ptr<Renderer> renderer_;
};

Outcome run_render(const Arguments& arguments) {
  RenderRun(arguments).run();
  return Outcome::done;
}

}  // namespace

Command render_command() {
  return {"render",
          "Render a scene to PNG frames or a clip",
          {"scene.json -o clip.mp4 --device 1080p", "scene.json -o frames/ --frames 0-59",
           "motes -o still.png --time 2 --set '*.count=500'",
           "scene.json -o '{device}.png' --device iphone-16:portrait --device ipad",
           "scene.json -o '{target}.mp4' --target steam --target app-store-iphone:portrait"},
          with_scene_options({option::scene, option::output, option::frames, option::time, option::shard,
                              option::codec, option::codec_option, debug_option, stats_option}),
          run_render};
}

}  // namespace fxreel
