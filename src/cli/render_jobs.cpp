#include "cli/render_jobs.hpp"

#include <fmt/core.h>

#include "base/interrupt.hpp"
#include "base/limits.hpp"
#include "cli/console.hpp"
#include "cli/frame_job.hpp"
#include "cli/output_pattern.hpp"
#include "render/soundtrack.hpp"
#include "render/view.hpp"
#include "stores/store_settings.hpp"
#include "world/step_limit.hpp"

namespace fxreel {
namespace {

template <class... Values>
[[noreturn]] void refuse(fmt::format_string<Values...> format, Values&&... values) {
  throw Failure(Fault::usage, fmt::format(format, std::forward<Values>(values)...));
}

/// The frames that were asked for, before any scene says how many it has.
class FrameChoice {
 public:
  explicit FrameChoice(const Arguments& arguments) : time_(time_of(arguments)) {
    if (const auto list = arguments.one(option::frames)) listed_ = parse_frame_list(*list);
    if (const auto shard = arguments.one(option::shard)) shard_ = Shard::parse(*shard);
    if (listed_ && time_) refuse("give --frames or --time, not both");
  }

  /// For all shards together.
  FrameList frames_of(const RenderJob& job) const {
    const SceneSettings& settings = job.loaded.scene->settings;
    const OutputName& output = job.output;
    const FrameNumber last = settings.frame_count() - 1;
    const bool still = output.kind() == OutputKind::still && !job.sheet;
    FrameList frames;
    if (time_) {
      if (time_->seconds >= settings.duration) {
        refuse("--time {} is not before the scene's end at {} s; --set duration=SECONDS makes it longer",
               time_->seconds, settings.duration);
      }
      frames = {std::min(settings.fps.nearest_frame(*time_), last)};
    } else {
      frames = listed_ ? *listed_ : first_frames(still ? 1 : job.all_frames());
    }
    if (frames.back() > last) {
      refuse(
          "--frames: frame {} is past the scene's last, which is {}; --set duration=SECONDS makes it longer",
          frames.back(), last);
    }
    if (still && frames.size() > 1) {
      refuse("-o {} holds one frame, not {}; name a folder that ends with /, or name_%04d.png", output.text(),
             frames.size());
    }
    check_steps_until(*job.loaded.scene, settings.fps.time_of(frames.back()));
    return frames;
  }

  FrameList share_of(const RenderJob& job) const {
    FrameList share = shard_.share_of(job.asked);
    if (share.empty() && job.output.kind() != OutputKind::frames)
      refuse("--shard: this share has no frame for {}", job.output.text());
    return share;
  }

 private:
  std::optional<OutputTime> time_;
  std::optional<FrameList> listed_;
  Shard shard_;
};

void check_spares_inputs(const RenderJob& job, const Assets& assets) {
  const auto is_called = [](const std::filesystem::path& name) {
    return [name](const auto& file) { return file.first.filename() == name; };
  };
  const bool is_alone = job.output.kind() != OutputKind::frames;
  for (const FrameNumber frame : job.frames) {
    const std::filesystem::path path = job.output.path_of(frame);
    // Names first: asking the file system about every frame would be slow.
    if ((is_alone || std::ranges::any_of(assets.files(), is_called(path.filename()))) &&
        assets.files().contains(canonical_name(path))) {
      refuse("-o {}: this would overwrite {}, which the scene reads", job.output.text(), path.string());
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

std::optional<Rect> view_of(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.one(option::view);
  const std::optional<Rect> view = text ? parse_view(*text) : std::nullopt;
  if (text && !view) refuse_value(option::view, "X,Y,W,H in points, with sides of at least 1", *text);
  return view;
}

FrameFormat frame_format_of(const RenderJob& job, std::optional<int> bits) {
  const std::string& name = job.output.text();
  const bool is_exr = lower_case(name).ends_with(".exr");
  if (bits && *bits != 16 && (is_exr || *bits != 8))
    refuse("-o {}: {} bits, not {}", name,
           is_exr ? "OpenEXR is written with 16" : "PNG is written with 8 or 16", *bits);
  if (!is_exr && bits != 16) return FrameFormat::png;
  if (job.sheet || job.target)
    refuse("-o {}: {} is a PNG of 8 bits", name, job.sheet ? "a sprite sheet" : "a store's screenshot");
  return is_exr ? FrameFormat::exr : FrameFormat::deep_png;
}

bool blends_in_floats(const Scene& scene) {
  return scene.settings.hdr || std::ranges::any_of(scene.shots, [](const SceneShot& shot) {
           return blends_in_floats(*shot.scene);
         });
}

void plan_format(RenderJob& job, const Arguments& arguments, Quality quality) {
  const PixelSize size = output_size(job.loaded.screen, quality);
  if (std::max(size.width, size.height) > limits::output_side) {
    refuse("the output would be {} pixels, and the limit is {} a side; choose a --size or --device",
           to_string(size), limits::output_side);
  }
  const SceneSettings& settings = job.loaded.scene->settings;
  const Transparency transparency = Picture{.background = settings.background}.transparency();
  if (job.output.kind() != OutputKind::clip) {
    for (const Option& option : {option::codec, option::codec_option}) {
      if (arguments.has(option))
        refuse("{} is for clips, and {} is not one", option.names, job.output.text());
    }
    job.format = frame_format_of(job, bit_depth_of(arguments));
    if (job.sheet) job.sheet->check_fit(size, job.frames.size());
    if (job.target) check_opaque(job.target->target, transparency);
    return;
  }
  ClipRequest& clip = job.clip.emplace(clip_request_of(arguments, job.output.text()));
  clip.size = size;
  clip.fps = settings.fps;
  clip.frames = job.frames.size();
  clip.transparency = transparency;
  clip.depth = blends_in_floats(*job.loaded.scene) ? Depth::floats : Depth::bytes;
  clip.bits = bit_depth_of(arguments);
  clip.target = job.target;
  clip.sound = sound_of_frames(soundtrack_of(job.loaded), job.frames, settings.fps);
  plan_clip(clip);
}

void leave_out_rendered(RenderJob& job) {
  if (!job.record) {
    return print_message(fmt::format(
        "{}: warning: --resume is for numbered frames, so this is rendered whole", job.output.text()));
  }
  job.kept = std::erase_if(job.frames, [&job](FrameNumber frame) {
    throw_if_interrupted();
    return is_rendered(job.output.path_of(frame), *job.record, frame);
  });
}

}  // namespace

std::optional<int> bit_depth_of(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.one(option::bit_depth);
  if (!text) return std::nullopt;
  const std::int64_t bits = parse_integer(*text).value_or(0);
  if (bits != 8 && bits != 10 && bits != 16) refuse_value(option::bit_depth, "8, 10 or 16", *text);
  return static_cast<int>(bits);
}

FrameNumber RenderJob::all_frames() const {
  const SceneSettings& settings = loaded.scene->settings;
  return target ? frames_for_store(target->target, settings.duration, settings.fps) : settings.frame_count();
}

std::vector<RenderJob> plan_render_jobs(const Arguments& arguments, Quality quality, Assets& assets) {
  std::vector<SceneRequest> requests = scene_requests(arguments, *arguments.one(option::scene));
  const std::vector<OutputName> outputs = output_names(arguments, *arguments.one(option::output), requests);
  for (std::size_t i = 0; i < requests.size(); ++i) limit_rate(requests[i], outputs[i]);
  const FrameChoice choice(arguments);
  const std::optional<Rect> view = view_of(arguments);
  const std::vector<LoadedScene> scenes = load_scenes(requests, assets);
  std::vector<RenderJob> jobs;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    jobs.push_back({view ? seen_through(scenes[i], *view) : scenes[i],
                    device_label(arguments, requests[i]),
                    outputs[i],
                    {},
                    requests[i].target,
                    sprite_sheet_of(arguments, outputs[i])});
    jobs.back().asked = choice.frames_of(jobs.back());
    jobs.back().frames = choice.share_of(jobs.back());
    plan_format(jobs.back(), arguments, quality);
    check_spares_inputs(jobs.back(), assets);
    if (outputs[i].kind() == OutputKind::frames) jobs.back().record = frame_job_of(arguments, i, jobs.back());
    if (arguments.has(option::resume)) leave_out_rendered(jobs.back());
  }
  return jobs;
}

}  // namespace fxreel
