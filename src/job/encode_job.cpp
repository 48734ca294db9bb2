#include "job/encode_job.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/limits.hpp"
#include "frames/frame_files.hpp"
#include "frames/frame_folder.hpp"
#include "job/clips.hpp"
#include "job/frame_job.hpp"
#include "job/output_names.hpp"
#include "job/scene_loading.hpp"
#include "playback/soundtrack.hpp"
#include "scene/captions.hpp"

namespace fxreel {
namespace {

FrameRate rate_of_frames(const std::optional<std::string>& text, const StoredFrame& frames) {
  if (!text && !frames.job) {
    throw Failure(
        Fault::usage,
        fmt::format("these frames have no records of their rate and sound; give {}, and {} for sound, "
                    "or copy them with their hidden .fxreel folder, which holds the records",
                    field::fps, field::scene));
  }
  if (!text) return frames.job->fps;
  const std::optional<FrameRate> rate = FrameRate::parse(*text);
  if (!rate || rate->per_second() > limits::fps) refuse_value(field::fps, FrameRate::expected(), *text);
  if (frames.job && *rate != frames.job->fps)
    refuse_request("{} {}: the frames were rendered at {} fps", field::fps, *text,
                   to_string(frames.job->fps));
  return *rate;
}

/// The one whose sound and captions go with them; may be null.
std::shared_ptr<const Scene> scene_for_frames(const EncodeRequest& request, const FrameFolder& folder,
                                              Assets& assets, const EventHandler& tell) {
  const SceneOptions& loading = request.loading;
  if (request.sound_scene && request.no_sound)
    refuse_request("give {} or {}, not both", field::scene, field::no_sound);
  if (request.sound_scene)
    return load_scenes(scene_requests(*request.sound_scene, loading), assets, tell).front().scene;
  if (!loading.settings.empty() || !loading.variants.empty())
    refuse_request("{} needs {}", loading.settings.empty() ? field::variant : field::set, field::scene);
  const std::optional<FrameJob>& job = folder.common().job;
  if (request.no_sound || !job || !job->has_sound) return nullptr;
  return scene_behind(*job, folder.name(), assets).scene;
}

/// The usual refusal advises a change to the scene, which is of no use once the frames exist.
void check_keeps_alpha(ClipRequest request) {
  if (request.transparency == Transparency::opaque) return;
  request.transparency = Transparency::opaque;
  const ClipFormat format = plan_clip(request).format;
  const std::vector<VideoCodec> codecs =
      request.codec || request.target ? std::vector{format.codec} : traits_of(format.container).codecs;
  if (std::ranges::any_of(codecs, [](VideoCodec codec) { return traits_of(codec).alpha; })) return;
  refuse_request(
      "{} {}: {} has no alpha, and the frames are transparent; write {}, or render them on an opaque "
      "background",
      field::output, request.name, traits_of(format.codec).title, listed(clip_endings_with_alpha()));
}

/// Adds what the frames decide to what the options did.
ClipRequest clip_of_frames(const EncodeRequest& asked, ClipRequest request, const FrameFolder& folder,
                           const EventHandler& tell) {
  const std::vector<std::string>& targets = asked.loading.targets;
  const std::string& name = request.name;
  request.size = folder.common().size;
  request.fps = rate_of_frames(asked.loading.fps, folder.common());
  request.depth = depth_of(folder.common().format);
  request.frames = folder.frames().size();
  request.transparency = folder.common().transparency;
  if (targets.size() > 1) refuse_request("frames have one size, so encode takes one {}", field::target);
  if (!targets.empty())
    request.target =
        std::make_shared<const TargetChoice>(target_table_of(asked.loading).choose(targets.front()));
  Assets assets;
  if (const std::shared_ptr<const Scene> scene = scene_for_frames(asked, folder, assets, tell)) {
    request.sound = sound_of_frames(soundtrack_of(scene), folder.frames(), request.fps);
    request.captions = captions_of_frames(caption_track_of(*scene), folder.frames(), request.fps);
  }
  if (assets.files().contains(canonical_name(name)))
    refuse_request("{} {}: this would overwrite a file that the scene reads", field::output, name);
  check_keeps_alpha(request);
  return request;
}

OutputName clip_name_of(const EncodeRequest& request) {
  const std::string& text = request.output;
  if (!container_named_by(text)) refuse_value(field::output, "a clip's name, such as clip.mp4", text);
  refuse_placeholders(field::output, text, {"{target}"});
  if (text.find("{target}") == std::string::npos) return OutputName(text);
  if (request.loading.targets.empty())
    refuse_request("{} {}: {{target}} needs {}", field::output, text, field::target);
  return OutputName(replace_all(
      text, "{target}", target_table_of(request.loading).choose(request.loading.targets.back()).label()));
}

void warn_of_frames_left_out(const FrameFolder& folder, const EventHandler& tell) {
  if (folder.left_out().empty()) return;
  tell(event::Warning{fmt::format("{}: warning: the clip leaves out {} of an earlier render: {}",
                                  folder.name().text(), counted(folder.left_out().size(), "stale frame"),
                                  files_named(folder.name(), folder.left_out()))});
}

}  // namespace

EncodeResult encode_frames(const EncodeRequest& request, const JobContext& context,
                           const EventHandler& tell) {
  const JobContext::Binding bound(context);
  const OutputName output = clip_name_of(request);
  const ClipRequest asked = clip_request_of(output.text(), request.encoding, request.effort);
  if (!output.is_standard_output()) check_writable(output.text());
  const FrameFolder folder(request.folder, listed_frames({.frames = request.frames}), context.threads);
  const ClipRequest clip = clip_of_frames(request, asked, folder, tell);
  const ClipFormat format = plan_clip(clip).format;
  warn_of_frames_left_out(folder, tell);
  const std::unique_ptr<Sink> sink = start_clip(clip, tell);
  tell(event::OutputStarted{output.text(), clip.frames});
  folder.play(*sink, [&](std::size_t done) { tell(event::FrameDone{done, folder.frames()[done - 1]}); });
  tell(event::FramesDone());
  return {output.text(), format, clip.frames, format.written_size(clip.size), clip.fps};
}

}  // namespace fxreel
