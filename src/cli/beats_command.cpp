#include "cli/console.hpp"
#include "cli/shared_options.hpp"
#include "job/beats_job.hpp"
#include "json/json.hpp"

namespace fxreel {

namespace {

constexpr Option music_option{"MUSIC", "", Option::Count::required, "A sound file, or a video with sound"};
constexpr Option into_option{"--into", "SCENE", Option::Count::optional,
                             "Writes them into a scene, and leaves the rest of its text as it is"};
constexpr Option tempo_option{"--tempo", "BPM", Option::Count::optional,
                              "About how fast it is, if half or twice its tempo was found"};
constexpr Option bar_option{"--beats-per-bar", "N", Option::Count::optional,
                            "For the markers of bars (default: 4)"};

Outcome run_beats_command(const Arguments& arguments) {
  BeatsRequest request{.music = arguments.all(music_option).back(), .scene = arguments.one(into_option)};
  if (const std::optional<std::string> text = arguments.one(tempo_option)) {
    request.hints.tempo = parse_number(*text).value_or(0);
    if (*request.hints.tempo < 30 || *request.hints.tempo > 300)
      refuse_value(tempo_option, "a number from 30 to 300", *text);
  }
  request.hints.beats_a_bar = static_cast<std::size_t>(number_of(arguments, bar_option, 1, 16).value_or(4));
  const Value found = run_beats(request, JobContext::current());
  if (!request.scene || arguments.has(option::json)) {
    print_result(to_json(found));
  } else if (!arguments.has(option::quiet)) {
    print_result(fmt::format("{}: {} beats a minute, {}\n", *request.scene, *found.find("tempo")->number(),
                             counted(found.find("markers")->object()->size(), "marker")));
  }
  return Outcome::done;
}

}  // namespace

Command beats_command() {
  return {"beats",
          "Find the tempo and the beats of music, as a scene's markers",
          {"music.ogg", "music.ogg --into trailer.json"},
          {music_option, into_option, tempo_option, bar_option, option::json, option::quiet},
          run_beats_command};
}

}  // namespace fxreel
