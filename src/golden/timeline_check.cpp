#include "golden/timeline_check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "golden/blame.hpp"
#include "golden/sightings.hpp"
#include "golden/tracing.hpp"
#include "json/json.hpp"

namespace fxreel {
namespace {

/// How a timeline differs from its record.
struct TimelineChange {
  std::vector<std::string> causes;
  FrameList frames;                  // whose state differs
  std::set<std::string> layers;      // whose state does
  std::optional<FrameNumber> onset;  // the first frame that a change of anything else reaches

  void begins_by(FrameNumber frame) { onset = std::min(frame, onset.value_or(frame)); }
};

FrameList frames_that_differ(const FrameMarks& recorded, const FrameMarks& now) {
  FrameList frames;
  for (std::size_t i = 0; i < std::min(recorded.marks.size(), now.marks.size()); ++i) {
    if (recorded.marks[i] != now.marks[i]) frames.push_back(static_cast<FrameNumber>(i));
  }
  return frames;
}

/// "the state changed in frame 12 (0.2 s)".
std::string headline(const TimelineChange& change, FrameRate fps) {
  const auto moment = [fps](FrameNumber frame) {
    return fmt::format("frame {} ({} s)", frame, std::round(fps.time_of(frame).seconds * 1000) / 1000);
  };
  const FrameList& frames = change.frames;
  if (frames.empty()) return "the timeline changed" + (change.onset ? " from " + moment(*change.onset) : "");
  if (frames.size() == 1) return "the state changed in " + moment(frames.front());
  return fmt::format("the state changed from {} to {}", moment(frames.front()), moment(frames.back()));
}

/// The first changed frame in which a layer to blame is plain to see, since many fade in.
FrameNumber frame_to_show(const Subject& subject, const TimelineChange& change) {
  constexpr double plain_opacity = 0.5;
  if (change.frames.empty()) return std::min(change.onset.value_or(0), subject.settings().frame_count() - 1);
  return first_sighting(subject.loaded, change.layers, change.frames, plain_opacity)
      .value_or(change.frames.front());
}

/// The keys that only say where the trace ends change no frame before that.
void compare_settings(const Trace& recorded, const Trace& now, FrameNumber length, TimelineChange& change) {
  change.causes = changed_settings(recorded.settings, now.settings);
  const auto without_length = [](SettingTexts settings) {
    if (!settings.contains("loop")) settings.erase("duration");
    settings.erase("test.until");
    return settings;
  };
  if (without_length(recorded.settings) != without_length(now.settings)) change.begins_by(0);
  if (length == recorded.frames.count()) return;
  change.begins_by(std::min(length, recorded.frames.count()));
  if (change.causes.empty())
    change.causes.push_back(
        fmt::format("{} frames were recorded, and there are {}", recorded.frames.count(), length));
}

void compare_states(const Trace& recorded, const Trace& now, TimelineChange& change) {
  if (!same_clock(recorded.settings, now.settings)) return;
  change.frames = frames_that_differ(recorded.frames, now.frames);
  if (now.frames.count() != recorded.frames.count()) return;  // the hashes are of other spans
  std::ranges::move(changed_parts(recorded, now), std::back_inserter(change.causes));
  change.layers = changed_names(recorded.layers, now.layers);
}

class TimelineCheck {
 public:
  TimelineCheck(const Subject& subject, const TimelineGolden& golden) : subject_(subject), golden_(golden) {}

  TimelineOutcome run() {
    own_change_ = examine(subject_, golden_.record, outcome_.record);

    const std::vector<std::string> variants = subject_.variants();
    for (const std::string& variant : std::set(variants.begin(), variants.end())) try_variant(variant);
    report_own_change();
    if (golden_.record == nullptr) return std::move(outcome_);
    for (const auto& [name, trace] : golden_.record->variants) {
      if (!outcome_.record.variants.contains(name))
        add_for_variant(name, {.verdict = Verdict::state_changed,
                               .message = "the variant is gone, or is no longer tested"});
    }
    return std::move(outcome_);
  }

 private:
  void report_own_change() {
    const std::string others = alike_.empty()
                                   ? ""
                                   : fmt::format("so too under the variant{} {}",
                                                 alike_.size() > 1 ? "s" : "", listed(alike_, "and"));
    const auto is_known = [this](const std::string& cause) { return golden_.known_causes.contains(cause); };
    if (!std::ranges::all_of(own_change_.causes, is_known)) {
      Result& result = *outcome_.results.insert(outcome_.results.begin(), failure(subject_, own_change_));
      if (!others.empty()) result.details.push_back(others);
    } else if (!own_change_.frames.empty()) {
      outcome_.remark =
          headline(own_change_, subject_.settings().fps) + (others.empty() ? "" : ", and " + others);
    }
  }

  void try_variant(const std::string& name) {
    Trace& now = outcome_.record.variants[valid_utf8(name)];
    try {
      const Subject varied = subject_.under(name);
      const Trace* recorded = recorded_variant(name);
      const TimelineChange change = examine(varied, recorded, now);
      now.properties.insert(subject_.properties.begin(), subject_.properties.end());  // as it is read back
      if (golden_.record != nullptr && recorded == nullptr)
        return add_for_variant(name, {.verdict = Verdict::missing, .message = "the variant is new"});
      if (change.causes.empty()) return;
      if (change.causes == own_change_.causes) return alike_.push_back(name);
      add_for_variant(name, failure(varied, change));
    } catch (const Failure& error) {
      if (error.fault() == Fault::output || error.fault() == Fault::host) throw;
      Result result{.verdict = Verdict::broken,
                    .message = "the variant cannot be tested; test.variants can leave it out"};
      for (const std::string_view line : split(error.what(), '\n')) result.details.emplace_back(line);
      add_for_variant(name, std::move(result));
    }
  }

  const Trace* recorded_variant(const std::string& name) const {
    if (golden_.record == nullptr) return nullptr;
    const auto found = golden_.record->variants.find(valid_utf8(name));
    return found != golden_.record->variants.end() ? &found->second : nullptr;
  }

  void add_for_variant(const std::string& name, Result result) {
    result.device = subject_.device_under(name);
    result.of_timeline = true;
    result.variant = name;
    outcome_.results.push_back(std::move(result));
  }

  TimelineChange examine(const Subject& subject, const Trace* recorded, Trace& whole) const {
    Tracer tracer(subject);
    TimelineChange change;
    if (recorded != nullptr) {
      // As far as the record goes, so that a longer scene does not blame every layer.
      const Trace& now = tracer.trace_of_first(recorded->frames.count());
      compare_settings(*recorded, now, tracer.length(), change);
      compare_states(*recorded, now, change);
      compare_files(subject, *recorded, tracer.length(), change);
      if (!change.causes.empty()) name_properties(change.causes, recorded->properties, subject.properties);
    }
    whole = tracer.whole();
    return change;
  }

  void compare_files(const Subject& subject, const Trace& recorded, FrameNumber length,
                     TimelineChange& change) const {
    for (const std::string& file : changed_names(recorded.files, subject.files)) {
      // One that comes or goes shows in the hash of what names it.
      if (!recorded.files.contains(file) || !subject.files.contains(file) || is_left_to_pictures(file))
        continue;
      if (says_the_same(file, recorded.properties, subject.properties)) continue;  // it was only saved again
      change.causes.push_back(file + " changed");
      const FileUse use = use_of_file(*subject.loaded.scene, file);
      if (use.first_heard) change.begins_by(subject.settings().fps.nearest_frame({*use.first_heard}));
      if (const auto seen =
              first_sighting(subject.loaded, use.layers, first_frames(length), faintest_opacity))
        change.begins_by(*seen);
    }
  }

  /// An asset that a compared picture shows is judged by that, with its tolerance. So is an installed font,
  /// which each host has its own release of. Any other is judged by its bytes.
  bool is_left_to_pictures(const std::string& file) const {
    if (file.starts_with(installed_font_label)) return true;
    if (!subject_.files.contains(file)) return false;
    const FileUse use = use_of_file(*subject_.loaded.scene, file);
    if (use.is_footage || use.first_heard) return false;
    return use.layers.empty() ||
           first_sighting(subject_.loaded, use.layers, golden_.pictured, faintest_opacity);
  }

  Result failure(const Subject& subject, const TimelineChange& change) const {
    const FrameRate fps = subject.settings().fps;
    const FrameNumber frame = frame_to_show(subject, change);
    return {.device = subject.device,
            .frame = frame,
            .time = fps.time_of(frame).seconds,
            .verdict = Verdict::state_changed,
            .message = headline(change, fps),
            .details = change.causes,
            .evidence = {.actual = golden_.draw ? golden_.draw(subject, frame) : ""},
            .of_timeline = true};
  }

  const Subject& subject_;
  const TimelineGolden& golden_;
  TimelineOutcome outcome_;
  TimelineChange own_change_;
  std::vector<std::string> alike_;  // variants that changed as the scene did
};

}  // namespace

TimelineOutcome test_timelines(const Subject& subject, const TimelineGolden& golden) {
  return TimelineCheck(subject, golden).run();
}

}  // namespace fxreel
