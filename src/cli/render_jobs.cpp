#include "cli/render_jobs.hpp"

#include <fmt/core.h>

#include <set>

#include "base/limits.hpp"

namespace fxreel {
namespace {

template <class... Values>
[[noreturn]] void refuse(fmt::format_string<Values...> format, Values&&... values) {
  throw Failure(Fault::usage, fmt::format(format, std::forward<Values>(values)...));
}

std::optional<std::string> device_label(const SceneRequest& request) {
  const auto* choice = std::get_if<DeviceChoice>(&request.screen);
  return choice != nullptr ? std::optional(choice->label()) : std::nullopt;
}

std::vector<OutputName> output_names(const std::string& pattern, std::span<const SceneRequest> requests) {
  constexpr std::string_view placeholder = "{device}";
  const bool has_placeholder = pattern.find(placeholder) != std::string::npos;
  if (requests.size() > 1 && !has_placeholder)
    refuse("-o {}: with several devices, the name needs {}", pattern, placeholder);
  std::vector<OutputName> names;
  std::set<std::string> labels;
  for (const SceneRequest& request : requests) {
    const std::optional<std::string> label = device_label(request);
    if (has_placeholder && !label) refuse("-o {}: {} needs --device", pattern, placeholder);
    if (label && !labels.insert(*label).second) refuse("--device {} is given twice", *label);
    names.emplace_back(replace_all(pattern, placeholder, label.value_or("")));
  }
  return names;
}

/// The frames that were asked for, before any scene says how many it has.
class FrameChoice {
 public:
  explicit FrameChoice(const Arguments& arguments) : time_(time_of(arguments)) {
    if (const auto list = arguments.one(option::frames)) listed_ = parse_frame_list(*list);
    if (const auto shard = arguments.one(option::shard)) shard_ = Shard::parse(*shard);
    if (listed_ && time_) refuse("give --frames or --time, not both");
  }

  FrameList frames_of(const SceneSettings& settings, const OutputName& output) const {
    const FrameNumber last = settings.frame_count() - 1;
    const bool still = output.kind() == OutputKind::still;
    FrameList frames;
    if (time_) {
      if (time_->seconds >= settings.duration) {
        refuse("--time {} is not before the scene's end at {} s; --set duration=SECONDS makes it longer",
               time_->seconds, settings.duration);
      }
      frames = {std::min(settings.fps.nearest_frame(*time_), last)};
    } else {
      frames = listed_ ? *listed_ : first_frames(still ? 1 : last + 1);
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
    FrameList share = shard_.share_of(frames);
    if (share.empty() && output.kind() != OutputKind::frames)
      refuse("--shard: this share has no frame for {}", output.text());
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
  for (const FrameNumber frame : job.frames) {
    const std::filesystem::path path = job.output.path_of(frame);
    // Names first: asking the file system about every frame would be slow.
    if (std::ranges::any_of(assets.files(), is_called(path.filename())) &&
        assets.files().contains(canonical_name(path))) {
      refuse("-o {}: this would overwrite {}, which the scene reads", job.output.text(), path.string());
    }
    if (job.output.kind() != OutputKind::frames) break;
  }
}

void check_format(const RenderJob& job, const Arguments& arguments, Quality quality) {
  const PixelSize size = output_size(job.loaded.screen, quality);
  if (std::max(size.width, size.height) > limits::output_side) {
    refuse("the output would be {} pixels, and the limit is {} a side; choose a --size or --device",
           to_string(size), limits::output_side);
  }
  const bool clip = job.output.kind() == OutputKind::clip;
  if (!clip && arguments.has(option::codec_option))
    refuse("--codec-option is for clips, and {} is not one", job.output.text());
  if (clip && job.loaded.scene->settings.background.a < 1) {
    refuse(
        "-o {}: MP4 has no alpha, and the background is transparent; write PNG, or add --set "
        "background=black",
        job.output.text());
  }
}

}  // namespace

std::vector<RenderJob> plan_render_jobs(const Arguments& arguments, Quality quality) {
  const std::vector<SceneRequest> requests = scene_requests(arguments, *arguments.one(option::scene));
  const std::vector<OutputName> outputs = output_names(*arguments.one(option::output), requests);
  const FrameChoice choice(arguments);
  Assets assets;
  const std::vector<LoadedScene> scenes = load_scenes(requests, assets);
  std::vector<RenderJob> jobs;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    jobs.push_back({scenes[i], device_label(requests[i]), outputs[i],
                    choice.frames_of(scenes[i].scene->settings, outputs[i])});
    check_format(jobs.back(), arguments, quality);
    check_spares_inputs(jobs.back(), assets);
  }
  return jobs;
}

}  // namespace fxreel
