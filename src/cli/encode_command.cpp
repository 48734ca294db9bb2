#include <fmt/format.h>

#include "cli/console.hpp"
#include "cli/event_printer.hpp"
#include "cli/shared_options.hpp"
#include "job/encode_job.hpp"
#include "json/json.hpp"

namespace fxreel {
namespace {

constexpr Option frame_folder_option{"DIR", "", Option::Count::required,
                                     "A folder of frames, or their name, such as name_%04d.png"};
constexpr Option sound_scene_option{"--scene", "SCENE", Option::Count::optional,
                                    "Takes the sound from this scene, not from the one that the frames name"};
constexpr Option no_sound_option{"--no-sound", "", Option::Count::flag, "Leaves the scene's sound out"};
constexpr Option effort_option{"--quality", "LEVEL", Option::Count::optional,
                               "The encoder's effort: draft, standard or final"};

Option clip_name_option() {
  static const std::string help = fmt::format("An {}, or - for raw frames", listed(clip_endings()));
  return {"-o,--output", "CLIP", Option::Count::required, help};
}

Outcome run_encode(const Arguments& arguments) {
  const std::string output = arguments.one(clip_name_option()).value_or("");
  const EncodeRequest request{.folder = arguments.one(frame_folder_option).value_or(""),
                              .output = output,
                              .frames = arguments.one(option::frames),
                              .effort = choice_of(arguments, effort_option, Quality::standard),
                              .encoding = encoder_options_of(arguments, output),
                              .sound_scene = arguments.one(sound_scene_option),
                              .no_sound = arguments.has(no_sound_option),
                              .loading = scene_options_of(arguments)};
  const EncodeResult clip = encode_frames(request, job_context_of(arguments), EventPrinter(arguments));
  if (arguments.has(option::json)) {
    print_result(to_json(Value::Object{{"path", clip.path},
                                       {"codec", name_of(clip.format.codec)},
                                       {"frames", clip.frames},
                                       {"width", clip.size.width},
                                       {"height", clip.size.height},
                                       {"fps", to_string(clip.fps)}}));
  } else if (!arguments.has(option::quiet) && clip.format.container != Container::raw) {
    print_result(fmt::format("{}: {}, {}, {} fps\n", clip.path, counted(clip.frames, "frame"),
                             to_string(clip.size), to_string(clip.fps)));
  }
  return Outcome::done;
}

}  // namespace

Command encode_command() {
  return {"encode",
          "Join frames that were rendered earlier, and their scene's sound, into a clip",
          {"frames/ -o clip.mp4", "frames/ -o trailer.mp4 --target steam",
           "'shot_%04d.png' -o part.webm --frames 0-59"},
          {frame_folder_option, clip_name_option(), option::frames, option::fps, option::codec,
           option::codec_option, option::bit_depth, effort_option, option::target, option::target_file,
           sound_scene_option, option::set, option::variant, no_sound_option, option::threads,
           option::progress, option::json, option::quiet},
          run_encode};
}

}  // namespace fxreel
