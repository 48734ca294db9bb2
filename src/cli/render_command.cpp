#include <fmt/core.h>

#include "base/limits.hpp"
#include "cli/console.hpp"
#include "cli/event_printer.hpp"
#include "cli/shared_options.hpp"
#include "cli/stats.hpp"
#include "cli/watching.hpp"
#include "job/render_job.hpp"
#include "json/json.hpp"
#include "render/view.hpp"

namespace fxreel {
namespace option {

constexpr Option output{"-o,--output", "OUT", Count::required,
                        "dir/, name_%04d.png, still.png, the same with .exr, - for raw frames, or an .mp4, "
                        ".mov, .webm, .mkv, .gif, "
                        ".webp or .apng; {device} and {target} stand for each"};
constexpr Option shard{"--shard", "I/N", Count::optional, "Only share I of N of those frames, with I from 0"};
constexpr Option resume{"--resume", "", Count::flag, "Keeps the frames that this same render has finished"};
constexpr Option view{"--view", "X,Y,W,H", Count::optional,
                      "Shows this part of the world, in points from its bottom left, instead of the frame"};
constexpr Option debug{"--debug", "", Count::flag,
                       "Marks surfaces, nozzles, bodies, light bounds and the safe area over the picture"};
constexpr Option stats{"--stats", "", Count::flag, "Shows the time by stage and by layer"};
constexpr Option plan{"--plan", "", Count::flag,
                      "Renders nothing, and prints the frames, their names and the assets as JSON"};
constexpr Option sprite_sheet{"--sprite-sheet", "", Count::flag,
                              "Puts all frames in one .png, with TexturePacker's JSON beside it"};
constexpr Option padding{"--padding", "PIXELS", Count::optional,
                         "In a sprite sheet, how far each frame's edge is repeated (default: 2)"};
constexpr Option columns{"--columns", "N", Count::optional,
                         "In a sprite sheet, the frames in a row (default: for a square sheet)"};
constexpr Option trim{"--trim", "", Count::flag,
                      "In a sprite sheet, cuts off each frame's transparent margins"};

}  // namespace option

namespace {

std::optional<SheetOptions> sheet_options_of(const Arguments& arguments) {
  if (arguments.has(option::sprite_sheet)) {
    return SheetOptions{number_of(arguments, option::padding, 0, limits::sheet_padding),
                        number_of(arguments, option::columns, 1, limits::output_side),
                        arguments.has(option::trim)};
  }
  for (const Option& each : {option::padding, option::columns, option::trim}) {
    if (arguments.has(each)) throw Failure(Fault::usage, fmt::format("{} needs --sprite-sheet", each.names));
  }
  return std::nullopt;
}

std::optional<Rect> view_of(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.one(option::view);
  const std::optional<Rect> view = text ? parse_view(*text) : std::nullopt;
  if (text && !view) refuse_value(option::view, "X,Y,W,H in points, with sides of at least 1", *text);
  return view;
}

RenderRequest render_request_of(const Arguments& arguments) {
  const std::string output = arguments.one(option::output).value_or("");
  return {.scene = arguments.one(option::scene).value_or(""),
          .output = output,
          .loading = scene_options_of(arguments),
          .drawing = draw_options_of(arguments),
          .encoding = encoder_options_of(arguments, output),
          .choice = frame_options_of(arguments, option::frames, option::shard),
          .sprite_sheet = sheet_options_of(arguments),
          .view = view_of(arguments),
          .debug = arguments.has(option::debug),
          .resume = arguments.has(option::resume),
          .profile = arguments.has(option::stats)};
}

Value as_json(const RenderedOutput& rendered) {
  const PlannedOutput& plan = rendered.plan;
  Value::List stale;
  for (const std::filesystem::path& frame : rendered.stale) stale.emplace_back(frame.string());
  Value output = Value::Object{{"path", plan.output.text()},
                               {"kind", plan.sheet ? "sprite_sheet" : name_of(plan.output.kind())},
                               {"device", plan.device ? Value(*plan.device) : Value()},
                               {"target", plan.target ? Value(plan.target->label()) : Value()},
                               {"codec", rendered.codec ? Value(name_of(*rendered.codec)) : Value()},
                               {"frames", plan.frames.size()},
                               {"kept", plan.kept},
                               {"stale", std::move(stale)},
                               {"width", rendered.written.width},
                               {"height", rendered.written.height},
                               {"padded", rendered.written != rendered.drawn},
                               {"fps", to_string(plan.loaded.scene->settings.fps)},
                               {"seconds", std::round(rendered.elapsed * 1000) / 1000}};
  if (rendered.profile) output.set("stats", stats_value(*rendered.profile, plan.frames.size()));
  return with_loop(std::move(output), plan.loaded);
}

void print_rendered(const RenderedOutput& rendered, bool quiet) {
  const PlannedOutput& plan = rendered.plan;
  if (!quiet && !plan.output.is_standard_output()) {
    const std::string kept = plan.kept > 0 ? fmt::format(" and {} kept", plan.kept) : "";
    print_result(fmt::format("{}: {}{}, {}, {} fps, in {:.2f} s\n", plan.output.text(),
                             counted(plan.frames.size(), "frame"), kept, to_string(rendered.written),
                             to_string(plan.loaded.scene->settings.fps), rendered.elapsed));
    flush_results();
  }
  if (rendered.profile) print_message(stats_table(*rendered.profile, plan.frames.size()));
}

void render_once(RenderJob& job, const Arguments& arguments, std::set<std::filesystem::path>& read) {
  const bool json = arguments.has(option::json);
  const EventHandler tell = [&, print = EventPrinter(arguments)](const Event& event) mutable {
    print(event);
    if (const auto* rendered = std::get_if<event::OutputRendered>(&event); rendered != nullptr && !json)
      print_rendered(rendered->output, arguments.has(option::quiet));
  };
  if (arguments.has(option::plan)) return print_result(to_json(job.plan(tell, read)));
  const RenderResult result = job.run(tell, read);
  if (!json) return;
  Value::List outputs;
  for (const RenderedOutput& output : result.outputs) outputs.push_back(as_json(output));
  print_result(to_json(Value::Object{{"backend", name_of(result.driver.backend)},
                                     {"renderer", result.driver.renderer},
                                     {"outputs", outputs}}));
}

Outcome run_render(const Arguments& arguments) {
  RenderJob job(render_request_of(arguments), job_context_of(arguments));
  return run_watched(arguments, [&](std::set<std::filesystem::path>& read) {
    render_once(job, arguments, read);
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
