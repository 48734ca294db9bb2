#include "cli/console.hpp"
#include "cli/event_printer.hpp"
#include "cli/shared_options.hpp"
#include "job/storyboard_job.hpp"
#include "json/json.hpp"

namespace fxreel {

namespace {

constexpr Option board_option{"-o,--output", "PNG", Option::Count::required, "The picture"};

Outcome run_storyboard_command(const Arguments& arguments) {
  const StoryboardRequest request{arguments.all(option::scene).back(), arguments.all(board_option).back(),
                                  scene_options_of(arguments), draw_options_of(arguments),
                                  listed_values_of(arguments, option::each_variant)};
  const StoryboardResult result = run_storyboard(request, job_context_of(arguments), EventPrinter(arguments));
  if (arguments.has(option::json)) {
    print_result(to_json(Value::Object{{"path", request.output},
                                       {"shots", result.shots},
                                       {"rows", Value::List(result.rows.begin(), result.rows.end())}}));
  } else if (!arguments.has(option::quiet)) {
    print_result(fmt::format("{}: {}, {}\n", request.output, counted(result.shots, "shot"),
                             counted(result.rows.size(), "version")));
  }
  return Outcome::done;
}

}  // namespace

Command storyboard_command() {
  return {
      "storyboard",
      "Draw a trailer's shots with their times in one picture, for each language and orientation",
      {"trailer.json -o board.png",
       "trailer.json -o board.png --each-variant en,ja --target steam --target app-store-iphone:portrait"},
      with_scene_options({option::scene, board_option, option::each_variant}),
      run_storyboard_command};
}

}  // namespace fxreel
