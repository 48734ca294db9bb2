#include <fmt/format.h>

#include "cli/console.hpp"
#include "cli/event_printer.hpp"
#include "cli/shared_options.hpp"
#include "cli/watching.hpp"
#include "job/preview_job.hpp"
#include "json/json.hpp"
#include "report/markup.hpp"

namespace fxreel {
namespace {

constexpr Option previewed_option{
    "PATH", "", Option::Count::any,
    "Folders, scenes, importable files or presets' names (default: all presets)"};
constexpr Option gallery_option{"-o,--output", "DIR", Option::Count::required, "The gallery's folder"};
constexpr Option sweep_option{"--sweep", "KEY=A,B,C", Option::Count::any,
                              "A cell for each value of a key, as for --set; twice gives a matrix"};
constexpr Option whole_frame_option{"--whole-frame", "", Option::Count::flag,
                                    "Shows each scene's own frame, however little of it is used"};
constexpr Option no_loops_option{"--no-loops", "", Option::Count::flag, "Draws only the stills"};

std::vector<std::string> words_typed_for(const Arguments& arguments, std::initializer_list<Option> options) {
  std::vector<std::string> words;
  for (const Option& option : options) {
    for (const std::string& value : arguments.all(option)) {
      words.emplace_back(option.names);
      if (option.count != Option::Count::flag) words.push_back(value);
    }
  }
  return words;
}

PreviewJob preview_job_of(const Arguments& arguments) {
  PreviewRequest request{.paths = values_of(arguments, previewed_option),
                         .output = arguments.one(gallery_option).value_or(""),
                         .loading = scene_options_of(arguments),
                         .drawing = draw_options_of(arguments),
                         .sweeps = values_of(arguments, sweep_option),
                         .time = time_of(arguments),
                         .whole_frame = arguments.has(whole_frame_option),
                         .loops = !arguments.has(no_loops_option),
                         .live = arguments.has(option::watch)};
  return {std::move(request),
          job_context_of(arguments),
          {words_typed_for(arguments, {option::variant, option::set, option::fps, option::seed}),
           words_typed_for(arguments, {option::target_file, option::loop, option::quality, option::plain})}};
}

/// Errors come last, where they are seen.
void print_problems(const std::vector<GalleryEntry>& entries) {
  for (const GalleryEntry& entry : entries) {
    for (const Diagnostic& warning : entry.warnings.sorted()) print_message(printable(to_string(warning)));
  }
  for (const GalleryEntry& entry : entries) {
    const std::vector<std::string> errors = entry.all_errors();
    if (!errors.empty()) print_message("broken: " + printable(entry.source));
    for (const std::string& error : errors) print_message("  " + printable(error));
  }
}

Outcome preview_once(PreviewJob& job, const Arguments& arguments, std::set<std::filesystem::path>& read) {
  const auto start = std::chrono::steady_clock::now();
  PreviewResult result = job.run(EventPrinter(arguments), read);
  print_problems(result.entries);
  if (arguments.has(option::json)) {
    result.data.set("page", result.page.string());
    result.data.set(
        "counts",
        Value::Object{{"drawn", result.drawn}, {"unchanged", result.unchanged}, {"broken", result.broken}});
    print_result(to_json(result.data));
  } else if (!arguments.has(option::quiet) && result.is_written) {
    print_result(fmt::format("{}: {} drawn, {} unchanged, {} broken, in {:.2f} s\n",
                             printable(result.page.string()), result.drawn, result.unchanged, result.broken,
                             seconds_since(start)));
  }
  flush_results();
  if (result.drawn + result.unchanged == 0) throw Failure(Fault::input, "nothing could be previewed");
  return result.broken == 0 ? Outcome::done : Outcome::check_failed;
}

Outcome run_preview(const Arguments& arguments) {
  PreviewJob job = preview_job_of(arguments);
  return run_watched(
      arguments, [&](std::set<std::filesystem::path>& read) { return preview_once(job, arguments, read); });
}

}  // namespace

Command preview_command() {
  return {"preview",
          "Make a gallery of effects: thumbnails, loops, a contact sheet and a page",
          {"-o library", "effects -o gallery --watch",
           "snow -o sweep --sweep far.count=200,900 --sweep seed=1,2,3",
           "scene.json -o devices --device iphone-16:portrait --device ipad --device 1080p"},
          with_scene_options({previewed_option, gallery_option, sweep_option, option::time,
                              whole_frame_option, no_loops_option, option::watch}),
          run_preview};
}

}  // namespace fxreel
