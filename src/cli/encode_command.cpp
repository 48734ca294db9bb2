#include <fmt/core.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/limits.hpp"
#include "cli/clip_options.hpp"
#include "cli/console.hpp"
#include "cli/frame_job.hpp"
#include "cli/output_pattern.hpp"
#include "cli/progress.hpp"
#include "cli/render_jobs.hpp"
#include "cli/target_options.hpp"
#include "frames/frame_files.hpp"
#include "frames/frame_folder.hpp"
#include "json/json.hpp"
#include "render/soundtrack.hpp"

namespace fxreel {
namespace {

constexpr Option frame_folder_option{"DIR", "", Option::Count::required,
                                     "A folder of frames, or their name, such as name_%04d.png"};
constexpr Option clip_name_option{"-o,--output", "CLIP", Option::Count::required,
                                  "An .mp4, .mov, .webm, .mkv, .gif, .webp or .apng, or - for raw frames"};
constexpr Option sound_scene_option{"--scene", "SCENE", Option::Count::optional,
                                    "Takes the sound from this scene, not from the one that the frames name"};
constexpr Option no_sound_option{"--no-sound", "", Option::Count::flag, "Leaves the scene's sound out"};
constexpr Option effort_option{"--quality", "LEVEL", Option::Count::optional,
                               "The encoder's effort: draft, standard or final"};

FrameRate rate_of_frames(const Arguments& arguments, const StoredFrame& frames) {
  const std::optional<std::string> text = arguments.one(option::fps);
  if (!text && !frames.job) {
    throw Failure(Fault::usage,
                  "these frames have no records of their rate and sound; give --fps, and --scene for sound, "
                  "or copy them with cp -a or rsync -aX, which keep the records");
  }
  if (!text) return frames.job->fps;
  const std::optional<FrameRate> rate = FrameRate::parse(*text);
  if (!rate || rate->per_second() > limits::fps) refuse_value(option::fps, FrameRate::expected(), *text);
  if (frames.job && *rate != frames.job->fps)
    throw Failure(Fault::usage, fmt::format("--fps {}: the frames were rendered at {} fps", *text,
                                            to_string(frames.job->fps)));
  return *rate;
}

std::unique_ptr<SoundFeed> sound_for_frames(const Arguments& arguments, const FrameFolder& folder,
                                            Assets& assets) {
  const std::optional<std::string> scene = arguments.one(sound_scene_option);
  if (scene && arguments.has(no_sound_option))
    throw Failure(Fault::usage, "give --scene or --no-sound, not both");
  if (scene) {
    Arguments for_scene = arguments;
    for_scene.set(effort_option, {});  // to a scene, a draft would mean half the size
    return soundtrack_of(load_scenes(scene_requests(for_scene, *scene), assets).front());
  }
  for (const Option& option : {option::set, option::variant}) {
    if (arguments.has(option)) throw Failure(Fault::usage, fmt::format("{} needs --scene", option.names));
  }
  const std::optional<FrameJob>& job = folder.common().job;
  if (arguments.has(no_sound_option) || !job || !job->sound) return nullptr;
  return soundtrack_of(scene_behind(*job, folder.name(), assets));
}

/// The usual refusal advises a change to the scene, which is of no use once the frames exist.
void check_keeps_alpha(ClipRequest request) {
  if (request.transparency == Transparency::opaque) return;
  request.transparency = Transparency::opaque;
  const ClipFormat format = plan_clip(request).format;
  const std::vector<VideoCodec> codecs =
      request.codec || request.target ? std::vector{format.codec} : traits_of(format.container).codecs;
  if (std::ranges::any_of(codecs, [](VideoCodec codec) { return traits_of(codec).alpha; })) return;
  throw Failure(Fault::usage,
                fmt::format("-o {}: {} has no alpha, and the frames are transparent; write .mov, .webm, "
                            ".mkv, .webp or .apng, or render them on an opaque background",
                            request.name, traits_of(format.codec).title));
}

/// Adds what the frames decide to what the options did.
ClipRequest request_for_frames(const Arguments& arguments, ClipRequest request, const FrameFolder& folder) {
  const std::string& name = request.name;
  request.size = folder.common().size;
  request.fps = rate_of_frames(arguments, folder.common());
  request.depth = depth_of(folder.common().format);
  request.bits = bit_depth_of(arguments);
  request.frames = folder.frames().size();
  request.transparency = folder.common().transparency;
  if (arguments.all(option::target).size() > 1)
    throw Failure(Fault::usage, "frames have one size, so encode takes one --target");
  if (const auto target = arguments.one(option::target))
    request.target = std::make_shared<const TargetChoice>(target_table_of(arguments).choose(*target));
  Assets assets;
  request.sound = sound_of_frames(sound_for_frames(arguments, folder, assets), folder.frames(), request.fps);
  if (assets.files().contains(canonical_name(name)))
    throw Failure(Fault::usage, fmt::format("-o {}: this would overwrite a file that the scene reads", name));
  check_keeps_alpha(request);
  return request;
}

OutputName clip_name_of(const Arguments& arguments) {
  const std::string text = *arguments.one(clip_name_option);
  if (!container_named_by(text)) refuse_value(clip_name_option, "a clip's name, such as clip.mp4", text);
  const std::optional<std::string> target = arguments.one(option::target);
  refuse_placeholders(clip_name_option, text, {"{target}"});
  if (text.find("{target}") == std::string::npos) return OutputName(text);
  if (!target) throw Failure(Fault::usage, fmt::format("-o {}: {{target}} needs --target", text));
  return OutputName(replace_all(text, "{target}", target_table_of(arguments).choose(*target).label()));
}

void warn_of_frames_left_out(const FrameFolder& folder) {
  if (folder.left_out().empty()) return;
  print_message(fmt::format("{}: warning: the clip leaves out {} of an earlier render: {}",
                            folder.name().text(), counted(folder.left_out().size(), "stale frame"),
                            files_named(folder.name(), folder.left_out())));
}

Outcome run_encode(const Arguments& arguments) {
  const OutputName output = clip_name_of(arguments);
  const std::string& name = output.text();
  const ProgressForm form = progress_form_of(arguments);
  const std::optional<std::string> list = arguments.one(option::frames);
  const ClipRequest asked = clip_request_of(arguments, name);
  if (!output.is_standard_output()) check_writable(name);
  const FrameFolder folder(*arguments.one(frame_folder_option),
                           list ? std::optional(parse_frame_list(*list)) : std::nullopt, asked.threads);
  const ClipRequest request = request_for_frames(arguments, asked, folder);
  const ClipFormat format = plan_clip(request).format;
  warn_of_frames_left_out(folder);
  const bool quiet = arguments.has(option::quiet);
  write_clip(request, quiet, [&](Sink& sink) {
    ProgressDisplay progress(name, request.frames, form);
    folder.play(sink, [&](std::size_t done) { progress.update(done, folder.frames()[done - 1]); });
  });

  const PixelSize size = format.written_size(request.size);
  if (arguments.has(option::json)) {
    print_result(to_json(Value::Object{{"path", name},
                                       {"codec", name_of(format.codec)},
                                       {"frames", request.frames},
                                       {"width", size.width},
                                       {"height", size.height},
                                       {"fps", to_string(request.fps)}}));
  } else if (!quiet && format.container != Container::raw) {
    print_result(fmt::format("{}: {}, {}, {} fps\n", name, counted(request.frames, "frame"), to_string(size),
                             to_string(request.fps)));
  }
  return Outcome::done;
}

}  // namespace

Command encode_command() {
  return {"encode",
          "Join frames that were rendered earlier, and their scene's sound, into a clip",
          {"frames/ -o clip.mp4", "frames/ -o trailer.mp4 --target steam",
           "'shot_%04d.png' -o part.webm --frames 0-59"},
          {frame_folder_option, clip_name_option, option::frames, option::fps, option::codec,
           option::codec_option, option::bit_depth, effort_option, option::target, option::target_file,
           sound_scene_option, option::set, option::variant, no_sound_option, option::threads,
           option::progress, option::json, option::quiet},
          run_encode};
}

}  // namespace fxreel
