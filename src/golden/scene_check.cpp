#include "golden/scene_check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/request_field.hpp"
#include "base/text.hpp"
#include "golden/audit.hpp"
#include "golden/blame.hpp"
#include "golden/comparison.hpp"
#include "golden/frame_check.hpp"
#include "golden/frame_choice.hpp"
#include "golden/paths.hpp"
#include "golden/timeline_check.hpp"
#include "json/json.hpp"

namespace fxreel {
namespace {

/// One frame, drawn and judged, or one timeline.
struct Take {
  Result result;
  std::optional<Recording> recording;  // of a frame, when updating
  bool newly_blank = false;
};

class SceneCheck {
 public:
  SceneCheck(const SuiteScene& scene, const GoldenFolder& goldens, const TestOptions& options,
             Renderer& renderer, std::mutex& turn)
      : scene_(scene),
        goldens_(goldens),
        options_(options),
        renderer_(renderer),
        turn_(turn),
        driver_(renderer.driver().fingerprint()),
        manifest_(own_manifest()),
        subjects_(load_subjects(scene.path, options.requests, options.quality)) {
    const SceneRequest& request = options.requests.front();
    usage_.screens_by_option =
        !std::holds_alternative<CanvasScreen>(request.screen) || !request.variants.empty();
    usage_.frames_by_option = options.frames || options.time;
  }

  SceneOutcome run() {
    SceneOutcome outcome;
    std::vector<Take> takes;
    for (const Subject& subject : subjects_) {
      outcome.warnings.add(subject.loaded.warnings);
      for (Take& take : takes_of(subject)) {
        usage_.frames[subject.device].push_back(take.result.frame.value_or(0));
        if (take.newly_blank && !options_.allow_blank && !subject.loaded.test.allow_blank)
          refuse_blank(take.result);
        takes.push_back(std::move(take));
      }
      if (options_.update || manifest_.timeline(subject.device) != nullptr) {
        add_timelines(subject, takes);
      } else if (manifest_.devices.contains(subject.device)) {
        outcome.lacks_timeline = true;
      }
    }
    const bool failed =
        std::ranges::any_of(takes, [](const Take& take) { return is_failure(take.result.verdict); });
    const std::scoped_lock turn(turn_);
    if (!options_.update) {
      outcome.orphans = sweep();
    } else if (!failed) {
      // A job for another device may have recorded this scene meanwhile.
      const auto lock = goldens_.lock(scene_.name);
      manifest_ = own_manifest();
      commit(takes);
      outcome.orphans = sweep();
    }
    for (Take& take : takes) {
      const bool held_back = failed && take.result.verdict == Verdict::recorded;
      if (!held_back) outcome.results.push_back(std::move(take.result));
    }
    if (options_.audit && !failed) outcome.results.push_back(audit());
    return outcome;
  }

 private:
  bool is_source(const std::string& source) const {
    const std::optional<std::filesystem::path> file = goldens_.file_of(source);
    return source == scene_.source || (file && file == goldens_.file_of(scene_.source));
  }

  Manifest own_manifest() const {
    if (!scene_.problem.empty()) throw Failure(Fault::input, scene_.problem);
    Manifest manifest = goldens_.read_manifest(scene_.name);
    if (manifest.source.empty() || is_source(manifest.source)) return manifest;
    // A source that is gone means that the folders have moved, and the goldens are this scene's after all.
    const std::optional<std::filesystem::path> owner = goldens_.file_of(manifest.source);
    if (owner && !is_there(*owner)) return manifest;
    throw Failure(
        Fault::input,
        fmt::format("the goldens in {} belong to {}, not to {}; rename one, or give a {} that holds both",
                    (goldens_.path() / scene_.name).string(), owner ? owner->string() : manifest.source,
                    scene_.path, field::root));
  }

  static void refuse_blank(Result& result) {
    result.verdict = Verdict::blank;
    result.is_blank = true;
    result.message = "the frame is blank, so the scene is not recorded";
    result.details = {
        fmt::format("choose other test.times, or allow it with {} or test.allow_blank", field::allow_blank)};
  }

  /// Those that the options or the scene name; empty if neither does.
  FrameList named_frames(const Subject& subject) const {
    const SceneSettings& settings = subject.settings();
    const FrameNumber last = settings.frame_count() - 1;
    const auto refusal = [&](const std::string& what) {
      return Failure(
          usage_.frames_by_option ? Fault::usage : Fault::input,
          fmt::format("{}: {} is not before the scene's end at {} s", scene_.path, what, settings.duration));
    };
    if (options_.frames) {
      if (options_.frames->back() > last) throw refusal(fmt::format("frame {}", options_.frames->back()));
      return *options_.frames;
    }
    std::set<FrameNumber> frames;
    for (const Seconds time :
         options_.time ? std::vector{options_.time->seconds} : subject.loaded.test.times) {
      if (time >= settings.duration) throw refusal(fmt::format("the test's time {} s", time));
      frames.insert(std::min(settings.fps.nearest_frame({time}), last));
    }
    return {frames.begin(), frames.end()};
  }

  FrameList frames_chosen_before(const Subject& subject) const {
    FrameList frames;
    if (const auto records = manifest_.devices.find(subject.device); records != manifest_.devices.end()) {
      for (const FrameRecord& record : records->second) {
        if (record.picked_by == Picker::fxreel) frames.push_back(record.frame);
      }
    }
    return frames;
  }

  std::vector<Take> takes_of(const Subject& subject) {
    if (const FrameList named = named_frames(subject); !named.empty())
      return shoot(subject, named, usage_.frames_by_option ? Picker::option : Picker::scene);
    const FrameList before = frames_chosen_before(subject);
    if (options_.update) return choose_and_shoot(subject, before);
    if (before.empty()) return shoot(subject, FrameSurvey(subject.loaded, {}).best(), Picker::fxreel);

    // A check never chooses anew, or a regression could move the test away from itself.
    const auto past_end = std::ranges::lower_bound(before, subject.settings().frame_count());
    std::vector<Take> takes = shoot(subject, {before.begin(), past_end}, Picker::fxreel);
    for (auto frame = past_end; frame != before.end(); ++frame) {
      Result& result = takes.emplace_back(Take{result_for(subject, *frame)}).result;
      result.verdict = Verdict::state_changed;
      result.message = fmt::format("the scene now ends before this frame; {} chooses others", field::update);
    }
    return takes;
  }

  std::vector<Take> choose_and_shoot(const Subject& subject, const FrameList& before) {
    const FrameSurvey survey(subject.loaded, before);
    const FrameList first_choice = survey.is_as_good_as_best(before) ? before : survey.best();
    // Only pixels can tell that what is drawn does not show.
    std::set<FrameNumber> blank;
    for (FrameList frames = first_choice; !frames.empty(); frames = survey.best(blank)) {
      std::vector<Take> takes = shoot(subject, frames, Picker::fxreel);
      if (std::ranges::none_of(takes, &Take::newly_blank)) return takes;
      for (std::size_t i = 0; i < takes.size(); ++i) {
        if (takes[i].newly_blank) blank.insert(frames[i]);
      }
    }
    return shoot(subject, first_choice, Picker::fxreel);
  }

  void add_timelines(const Subject& subject, std::vector<Take>& takes) {
    TimelineGolden golden{manifest_.timeline(subject.device), usage_.frames.at(subject.device)};
    std::erase_if(golden.pictured,
                  [&](FrameNumber frame) { return frame >= subject.settings().frame_count(); });
    const auto is_changed = [&](const Take& take) {
      return take.result.device == subject.device && take.result.verdict != Verdict::passed;
    };
    for (const Take& take : takes) {
      if (is_changed(take))
        golden.known_causes.insert(take.result.details.begin(), take.result.details.end());
    }
    if (options_.with_evidence && !options_.update) golden.draw = std::bind_front(&SceneCheck::draw, this);

    TimelineOutcome outcome = test_timelines(subject, golden);
    const auto first_changed = std::ranges::find_if(takes, is_changed);
    if (first_changed != takes.end()) {
      if (!outcome.remark.empty()) first_changed->result.message += "; " + outcome.remark;
    } else if (options_.update && outcome.results.empty() &&
               (golden.record == nullptr || *golden.record != outcome.record)) {
      outcome.results.push_back(
          {.device = subject.device,
           .message = golden.record == nullptr ? "new" : "only the hashes of assets change",
           .of_timeline = true});
    }
    for (Result& result : outcome.results) {
      result.scene = scene_.name;
      if (options_.update && result.verdict != Verdict::broken) result.verdict = Verdict::recorded;
      takes.push_back({std::move(result)});
    }
    timelines_[subject.device] = std::move(outcome.record);
  }

  std::string draw(const Subject& subject, FrameNumber frame) {
    FrameSampler sampler(subject.loaded, subject.quality);
    sampler.expose_ahead(frame);
    std::string png;
    VisitingSink sink([&png](FrameNumber /*frame*/, const Image& image) { png = png_of(image); });
    const std::scoped_lock turn(turn_);
    renderer_.render(sampler, std::span(&frame, 1), sink);
    return png;
  }

  Result result_for(const Subject& subject, FrameNumber frame) const {
    return {scene_.name, subject.device, frame, subject.settings().fps.time_of(frame).seconds};
  }

  std::vector<Take> shoot(const Subject& subject, const FrameList& frames, Picker picker) {
    constexpr std::size_t at_once = 8;  // frames that wait for their turn to be drawn
    FrameSampler sampler(subject.loaded, subject.quality);
    std::vector<FrameRecord> records;
    std::vector<Take> takes(frames.size());
    VisitingSink sink([&](FrameNumber frame, const Image& image) {
      const auto index = static_cast<std::size_t>(std::ranges::lower_bound(frames, frame) - frames.begin());
      DrawnFrame drawn{subject, image, records[index]};
      drawn.record.driver = driver_;
      if (!options_.update && manifest_.timeline(subject.device) == nullptr) {
        // Version 1 did not record these, so they cannot be said to have changed.
        for (const char* key : {"loop", "duration"}) drawn.record.settings.erase(key);
      }
      takes[index] = judge(drawn, picker);
      // The timeline keeps them for all the frames of its device.
      const TimelineRecord* timeline = manifest_.timeline(subject.device);
      Result& result = takes[index].result;
      if (timeline != nullptr && result.verdict != Verdict::passed && result.verdict != Verdict::broken)
        name_properties(result.details, timeline->properties, subject.properties);
    });
    for (std::size_t first = 0; first < frames.size(); first += at_once) {
      const auto batch = std::span(frames).subspan(first, std::min(at_once, frames.size() - first));
      for (const FrameNumber frame : batch) {
        records.push_back(subject.record_of(frame, sampler.reel_at(frame)));
        sampler.expose_ahead(frame);
      }
      const std::scoped_lock turn(turn_);
      renderer_.render(sampler, batch, sink);
    }
    return takes;
  }

  Take judge(const DrawnFrame& drawn, Picker picker) const {
    const std::string& device = drawn.subject.device;
    const FrameNumber frame = drawn.record.frame;
    const Golden golden{goldens_, GoldenFolder::image_file(scene_.name, device, frame),
                        manifest_.find(device, frame)};
    Take take{result_for(drawn.subject, frame)};
    if (!options_.update) {
      check_frame(drawn, golden, options_.with_evidence, take.result);
      take.result.is_blank = is_failure(take.result.verdict) && !drawn.subject.loaded.test.allow_blank &&
                             drawn.subject.is_blank(drawn.image);
      return take;
    }
    FrameRecord& record = take.recording.emplace(record_frame(drawn, golden, take.result)).record;
    take.newly_blank = take.result.verdict == Verdict::recorded && drawn.subject.is_blank(drawn.image);
    // An option that names what the scene tests anyway does not take it over.
    const bool known = golden.record != nullptr;
    record.picked_by = known && picker == Picker::option ? golden.record->picked_by : picker;
    record.screen_by_option = usage_.screens_by_option && (!known || golden.record->screen_by_option);
    return take;
  }

  /// Pictures first: after a crash the manifest then lists nothing that is not there.
  void commit(const std::vector<Take>& takes) {
    Manifest updated = manifest_;
    // Another spelling of the same accents is no change, or two machines would undo each other's work.
    if (!is_source(updated.source)) updated.source = valid_utf8(scene_.source);
    if (!usage_.frames_by_option) forget_choices(updated);
    for (const Take& take : takes) {
      if (!take.recording) continue;
      const Recording& recording = *take.recording;
      if (!recording.png.empty()) {
        write_file(goldens_.path() /
                       GoldenFolder::image_file(scene_.name, take.result.device, recording.record.frame),
                   recording.png);
      }
      updated.put(take.result.device, recording.record);
    }
    for (const auto& [device, record] : timelines_) updated.timelines[device] = record;
    save(std::move(updated));
  }

  /// Earlier choices stay on record, so that they can be pruned, but are no longer checked.
  void forget_choices(Manifest& manifest) const {
    for (const Subject& subject : subjects_) {
      for (FrameRecord& record : manifest.devices[subject.device]) {
        if (record.picked_by == Picker::fxreel) record.picked_by = Picker::scene;
      }
    }
  }

  void save(Manifest updated) {
    if (updated != manifest_) goldens_.write_manifest(scene_.name, updated);
    manifest_ = std::move(updated);
  }

  std::vector<Orphan> sweep() {
    Manifest swept = manifest_;
    std::vector<Orphan> orphans = sweep_scene(goldens_, scene_.name, usage_, options_.sweep(), swept);
    save(std::move(swept));
    return orphans;
  }

  Result audit() const {
    Audit audit(goldens_, scene_.name, manifest_, renderer_);
    for (const Subject& subject : subjects_) audit.examine(subject, usage_.frames.at(subject.device));
    return audit.result();
  }

  const SuiteScene& scene_;
  const GoldenFolder& goldens_;
  const TestOptions& options_;
  Renderer& renderer_;
  std::mutex& turn_;
  std::string driver_;
  Manifest manifest_;  // as it is on the disk
  std::vector<Subject> subjects_;
  Usage usage_;
  std::map<std::string, TimelineRecord> timelines_;  // as they are now, by device
};

}  // namespace

Sweep TestOptions::sweep() const {
  if (prune) return Sweep::prune;
  return update ? Sweep::report_all : Sweep::report_certain;
}

SceneOutcome test_scene(const SuiteScene& scene, const GoldenFolder& goldens, const TestOptions& options,
                        Renderer& renderer, std::mutex& turn) {
  try {
    return SceneCheck(scene, goldens, options, renderer, turn).run();
  } catch (const Failure& failure) {
    if (failure.fault() == Fault::output) throw;
    Result result{.scene = scene.name, .verdict = Verdict::broken, .message = "it could not be tested"};
    for (const std::string_view line : split(failure.what(), '\n')) result.details.emplace_back(line);
    return {.results = {std::move(result)}, .fault = failure.fault()};
  }
}

}  // namespace fxreel
