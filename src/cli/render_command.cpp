#include <fmt/format.h>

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

Option output() {
  static const std::string help = fmt::format(
      "dir/, name_%04d.png, still.png, the same with .exr, - for raw frames, or an {}; "
      "{{device}}, {{target}} and {{variant}} stand for each",
      listed(clip_endings()));
  return {"-o,--output", "OUT", Count::required, help};
}

constexpr Option shard{"--shard", "I/N", Count::optional, "Only share I of N of those frames, with I from 0"};
constexpr Option resume{"--resume", "", Count::flag, "Keeps the frames that this same render has finished"};
constexpr Option view{"--view", "X,Y,W,H", Count::optional,
                      "Shows this part of the world, in points from its bottom left, instead of the frame"};
constexpr Option debug{"--debug", "", Count::flag,
                       "Marks surfaces, nozzles, bodies, light bounds and the safe area over the picture"};
constexpr Option stats{"--stats", "", Count::flag, "Shows the time by stage and by layer"};
constexpr Option plan{"--plan", "", Count::flag,
                      "Renders nothing, and prints the frames, their names and the assets as JSON"};
constexpr Option sprite_sheet{
    "--sprite-sheet", "", Count::flag,
    "Puts the frames of a scene, or of a folder of them, in one .png with TexturePacker's JSON beside it"};
constexpr Option padding{"--padding", "PIXELS", Count::optional,
                         "In a sprite sheet, how far each frame's edge is repeated (default: 2)"};
constexpr Option columns{"--columns", "N", Count::optional,
                         "In a sprite sheet, the frames in a row (default: for a square sheet)"};
constexpr Option trim{"--trim", "", Count::flag,
                      "In a sprite sheet, cuts off each frame's transparent margins"};
constexpr Option engine{
    "--engine", "NAME", Count::any,
    "Describes a sprite sheet for godot3, godot4, libgdx or cocos too; pixi and phaser read the JSON"};
constexpr Option max_size{"--max-size", "PIXELS", Count::optional,
                          "Spreads a sprite sheet over pages with sides no longer than this"};
constexpr Option power_of_two{"--power-of-two", "", Count::flag,
                              "Makes the sides of a sprite sheet powers of two"};
constexpr Option scale{
    "--scale", "LIST", Count::any,
    "A sprite sheet for each of these scales, such as 1,2; all but the first are named as in NAME@2x.png"};
constexpr Option premultiplied{
    "--premultiplied", "", Count::flag,
    "Premultiplies a sprite sheet's alpha, which keeps added light exact on any background"};

}  // namespace option

namespace {

std::optional<SheetOptions> sheet_options_of(const Arguments& arguments) {
  if (arguments.has(option::sprite_sheet)) {
    SheetOptions options{number_of(arguments, option::padding, 0, limits::sheet_padding),
                         number_of(arguments, option::columns, 1, limits::output_side),
                         arguments.has(option::trim),
                         number_of(arguments, option::max_size, 16, limits::output_side),
                         arguments.has(option::power_of_two),
                         arguments.has(option::premultiplied)};
    for (const std::string& text : listed_values_of(arguments, option::scale)) {
      const double scale = options.scales.emplace_back(parse_number(text).value_or(0));
      if (scale < 0.01 || scale > 100) refuse_value(option::scale, "numbers from 0.01 to 100", text);
    }
    for (const std::string& text : listed_values_of(arguments, option::engine)) {
      const std::optional<Engine> engine = from_name<Engine>(text);
      if (!engine) refuse_value(option::engine, listed(all_names<Engine>()), text);
      options.engines.push_back(*engine);
    }
    return options;
  }
  for (const Option& each : {option::padding, option::columns, option::trim, option::engine, option::max_size,
                             option::power_of_two, option::scale, option::premultiplied}) {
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
  const std::string output = arguments.one(option::output()).value_or("");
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
          .profile = arguments.has(option::stats),
          .each_variant = listed_values_of(arguments, option::each_variant)};
}

std::size_t frames_in(const RenderedOutput& rendered) {
  return rendered.sheet ? static_cast<std::size_t>(rendered.sheet->frames) : rendered.plan.frames.size();
}

/// What it holds, for people.
std::string contents_of(const RenderedOutput& rendered) {
  const PlannedOutput& plan = rendered.plan;
  const std::string frames = counted(frames_in(rendered), "frame");
  if (plan.sheet && plan.sheet->is_of_folder)
    return fmt::format("{}, {}{}", counted(plan.sheet->effects.size(), "effect"), frames,
                       rendered.sheet->is_unchanged ? ", unchanged" : "");
  return fmt::format("{}{}, {}, {} fps", frames, plan.kept > 0 ? fmt::format(" and {} kept", plan.kept) : "",
                     to_string(rendered.written), to_string(plan.loaded.scene->settings.fps));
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
                               {"variant", plan.variant ? Value(*plan.variant) : Value()},
                               {"frames", frames_in(rendered)},
                               {"shared", rendered.shared},
                               {"kept", plan.kept},
                               {"stale", std::move(stale)},
                               {"width", rendered.written.width},
                               {"height", rendered.written.height},
                               {"padded", rendered.written != rendered.drawn},
                               {"fps", to_string(plan.loaded.scene->settings.fps)},
                               {"seconds", std::round(rendered.elapsed * 1000) / 1000}};
  if (rendered.sheet)
    output.set("files", Value::List(rendered.sheet->files.begin(), rendered.sheet->files.end()));
  if (rendered.profile) output.set("stats", stats_value(*rendered.profile, plan.frames.size()));
  return with_loop(std::move(output), plan.loaded);
}

void print_rendered(const RenderedOutput& rendered, bool quiet) {
  const PlannedOutput& plan = rendered.plan;
  if (!quiet && !plan.output.is_standard_output()) {
    print_result(
        fmt::format("{}: {}, in {:.2f} s\n", plan.output.text(), contents_of(rendered), rendered.elapsed));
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
       "scene.json -o still.png --time 2 --watch", "explosion -o sheet.png --sprite-sheet --fps 20",
       "effects -o atlas.png --sprite-sheet --engine godot4 --max-size 4096",
       "scene.json -o '{device}.png' --device iphone-16:portrait --device ipad",
       "scene.json -o '{target}.mp4' --target steam --target app-store-iphone:portrait",
       "trailer.json -o '{variant}.mp4' --each-variant en,ja"},
      with_scene_options({option::scene,         option::output(),     option::frames,       option::time,
                          option::shard,         option::resume,       option::plan,         option::progress,
                          option::codec,         option::codec_option, option::bit_depth,    option::view,
                          option::sprite_sheet,  option::padding,      option::columns,      option::trim,
                          option::engine,        option::max_size,     option::power_of_two, option::scale,
                          option::premultiplied, option::each_variant, option::watch,        option::debug,
                          option::stats}),
      run_render};
}

}  // namespace fxreel
