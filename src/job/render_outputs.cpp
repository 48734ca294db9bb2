#include "job/render_outputs.hpp"

#include <fmt/format.h>

#include "base/job_context.hpp"
#include "base/limits.hpp"
#include "job/clips.hpp"
#include "job/frame_job.hpp"
#include "job/output_names.hpp"
#include "job/scene_loading.hpp"
#include "job/sheet_plan.hpp"
#include "job/variant_outputs.hpp"
#include "playback/soundtrack.hpp"
#include "render/view.hpp"
#include "scene/captions.hpp"
#include "stores/store_settings.hpp"
#include "world/step_limit.hpp"

namespace fxreel {
namespace {

/// The frames that were asked for, before any scene says how many it has.
class FrameChoice {
 public:
  explicit FrameChoice(const FrameOptions& choice) : listed_(listed_frames(choice)), shard_(choice.shard) {
    if (choice.time) time_ = {*choice.time};
  }

  /// For all shards together.
  FrameList frames_of(const PlannedOutput& job) const {
    const SceneSettings& settings = job.loaded.scene->settings;
    const OutputName& output = job.output;
    const FrameNumber last = settings.frame_count() - 1;
    const bool still = output.kind() == OutputKind::still && !job.sheet;
    FrameList frames;
    if (time_) {
      if (time_->seconds >= settings.duration) {
        refuse_request("{} {} is not before the scene's end at {} s; {} duration=SECONDS makes it longer",
                       field::time, time_->seconds, settings.duration, field::set);
      }
      frames = {std::min(settings.fps.nearest_frame(*time_), last)};
    } else {
      frames = listed_ ? *listed_ : first_frames(still ? 1 : job.all_frames());
    }
    if (frames.back() > last) {
      refuse_request(
          "{}: frame {} is past the scene's last, which is {}; {} duration=SECONDS makes it longer",
          field::frames, frames.back(), last, field::set);
    }
    if (still && frames.size() > 1) {
      refuse_request("{} {} holds one frame, not {}; name a folder that ends with /, or name_%04d.png",
                     field::output, output.text(), frames.size());
    }
    check_steps_until(*job.loaded.scene, settings.fps.time_of(frames.back()));
    return frames;
  }

  FrameList share_of(const PlannedOutput& job) const {
    FrameList share = shard_.share_of(job.asked);
    if (share.empty() && job.output.kind() != OutputKind::frames)
      refuse_request("{}: this share has no frame for {}", field::shard, job.output.text());
    return share;
  }

 private:
  std::optional<OutputTime> time_;
  std::optional<FrameList> listed_;
  Shard shard_;
};

void check_spares_inputs(const PlannedOutput& job, const Assets& assets) {
  const auto is_called = [](const std::filesystem::path& name) {
    return [name](const auto& file) { return file.first.filename() == name; };
  };
  const bool is_alone = job.output.kind() != OutputKind::frames;
  for (const FrameNumber frame : job.frames) {
    const std::filesystem::path path = job.output.path_of(frame);
    // Names first: asking the file system about every frame would be slow.
    if ((is_alone || std::ranges::any_of(assets.files(), is_called(path.filename()))) &&
        assets.files().contains(canonical_name(path))) {
      refuse_request("{} {}: this would overwrite {}, which the scene reads", field::output,
                     job.output.text(), path.string());
    }
    if (is_alone) break;
  }
}

/// A format's own limit on the frame rate. A target's comes first, and refuses such formats later.
void limit_rate(SceneRequest& request, const OutputName& output) {
  const std::optional<Container> container = container_named_by(output.text());
  if (!container || request.target) return;
  const ContainerTraits& traits = traits_of(*container);
  request.rates = {std::string(traits_of(traits.codecs.front()).title), traits.most_fps};
}

FrameFormat frame_format_of(const PlannedOutput& job, std::optional<int> bits) {
  const std::string& name = job.output.text();
  const bool is_exr = lower_case(name).ends_with(".exr");
  if (bits && *bits != 16 && (is_exr || *bits != 8))
    refuse_request("{} {}: {} bits, not {}", field::output, name,
                   is_exr ? "OpenEXR is written with 16" : "PNG is written with 8 or 16", *bits);
  if (!is_exr && bits != 16) return FrameFormat::png;
  if (job.sheet || job.target)
    refuse_request("{} {}: {} is a PNG of 8 bits", field::output, name,
                   job.sheet ? "a sprite sheet" : "a store's screenshot");
  return is_exr ? FrameFormat::exr : FrameFormat::deep_png;
}

bool blends_in_floats(const Scene& scene) {
  return scene.settings.hdr || std::ranges::any_of(scene.shots, [](const SceneShot& shot) {
           return blends_in_floats(*shot.scene);
         });
}

void plan_format(PlannedOutput& job, const EncoderOptions& encoding, Quality quality) {
  const PixelSize size = output_size(job.loaded.screen, quality);
  if (std::max(size.width, size.height) > limits::output_side) {
    refuse_request("the output would be {} pixels, and the limit is {} a side; choose a {} or {}",
                   to_string(size), limits::output_side, field::size, field::device);
  }
  const SceneSettings& settings = job.loaded.scene->settings;
  const Transparency transparency = Picture{.background = settings.background}.transparency();
  if (job.output.kind() != OutputKind::clip) {
    if (encoding.codec || !encoding.codec_options.empty())
      refuse_request("{} is for clips, and {} is not one",
                     encoding.codec ? field::codec : field::codec_option, job.output.text());
    job.format = frame_format_of(job, encoding.bit_depth);
    if (job.sheet && !job.sheet->fits && job.sheet->layout.is_in_rows())
      job.sheet->layout.check_fit(size, job.frames.size());
    if (job.target) check_opaque(job.target->target, transparency);
    return;
  }
  ClipRequest& clip = job.clip.emplace(clip_request_of(job.output.text(), encoding, quality));
  clip.size = size;
  clip.fps = settings.fps;
  clip.frames = job.frames.size();
  clip.transparency = transparency;
  clip.depth = blends_in_floats(*job.loaded.scene) ? Depth::floats : Depth::bytes;
  clip.target = job.target;
  clip.sound = sound_of_frames(soundtrack_of(job.loaded.scene), job.frames, settings.fps);
  clip.captions = captions_of_frames(caption_track_of(*job.loaded.scene), job.frames, settings.fps);
  plan_clip(clip);
}

void leave_out_rendered(PlannedOutput& job, const EventHandler& tell) {
  if (!job.record) {
    return tell(
        event::Warning{fmt::format("{}: warning: {} is for numbered frames, so this is rendered whole",
                                   job.output.text(), field::resume)});
  }
  job.kept = std::erase_if(job.frames, [&job](FrameNumber frame) {
    throw_if_stopped();
    return is_rendered(job.output.path_of(frame), *job.record, frame);
  });
}

}  // namespace

FrameNumber PlannedOutput::all_frames() const {
  const SceneSettings& settings = loaded.scene->settings;
  return target ? frames_for_store(target->target, settings.duration, settings.fps) : settings.frame_count();
}

std::vector<PlannedOutput> plan_outputs(const RenderRequest& request, Assets& assets,
                                        const EventHandler& tell) {
  if (!request.each_variant.empty()) return plan_each_variant(request, assets, tell);
  return request.sprite_sheet ? plan_sheets(request, assets, tell) : plan_scene(request, assets, tell);
}

std::vector<PlannedOutput> plan_scene(const RenderRequest& request, Assets& assets,
                                      const EventHandler& tell) {
  const Quality quality = request.drawing.level();
  std::vector<SceneRequest> requests = scene_requests(request.scene, request.loading, quality);
  const std::vector<OutputName> names = output_names(request.loading, request.output, requests);
  for (std::size_t i = 0; i < requests.size(); ++i) limit_rate(requests[i], names[i]);
  const FrameChoice choice(request.choice);
  const std::vector<LoadedScene> scenes = load_scenes(requests, assets, tell);
  std::vector<PlannedOutput> outputs;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    PlannedOutput job{request.view ? seen_through(scenes[i], *request.view) : scenes[i],
                      device_label(request.loading, requests[i]),
                      names[i],
                      {},
                      requests[i].target,
                      sheet_plan_of(request, names[i])};
    job.asked = choice.frames_of(job);
    job.frames = choice.share_of(job);
    plan_format(job, request.encoding, quality);
    check_spares_inputs(job, assets);
    if (names[i].kind() == OutputKind::frames) job.record = frame_job_of(request, i, job);
    if (request.resume) leave_out_rendered(job, tell);
    outputs.push_back(std::move(job));
  }
  return outputs;
}

}  // namespace fxreel
