#include "render/frame_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <future>
#include <numeric>
#include <utility>

#include "base/diagnostics.hpp"
#include "base/files.hpp"
#include "base/interrupt.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "media/image_reader.hpp"

namespace fxreel {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

std::vector<std::string> file_names_in(const std::filesystem::path& folder) {
  std::error_code error;
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder.empty() ? "." : folder, error))
    names.push_back(entry.path().filename().string());
  if (error) throw Failure(Fault::input, fmt::format("cannot read {}: {}", folder.string(), error.message()));
  return names;
}

/// How the numbered PNG files of a folder are named.
std::string pattern_in(const std::filesystem::path& folder) {
  std::map<std::pair<std::string, std::string>, std::size_t>
      fewest_digits;  // by what stands around the number
  for (const std::string& name : file_names_in(folder)) {
    if (name.starts_with('.') || !lower_case(name).ends_with(".png")) continue;
    const std::size_t end = name.size() - 4;
    const std::size_t start = name.substr(0, end).find_last_not_of(decimal_digits) + 1;
    if (start == end) continue;
    std::size_t& digits =
        fewest_digits.try_emplace({name.substr(0, start), name.substr(end)}, end).first->second;
    digits = std::min(digits, end - start);
  }
  std::vector<std::string> patterns;
  patterns.reserve(fewest_digits.size());
  for (const auto& [around, digits] : fewest_digits)
    patterns.push_back(fmt::format("{}%{:02}d{}", around.first, digits, around.second));
  // The folder alone stands for these, and its own name is then never taken for a pattern.
  if (patterns == std::vector<std::string>{"%05d.png"})
    return ((folder.empty() ? "." : folder) / "").string();
  for (std::string& pattern : patterns) pattern = (folder / pattern).string();
  if (patterns.size() == 1) return patterns.front();
  if (patterns.empty())
    throw Failure(Fault::input, fmt::format("{} has no numbered PNG files", folder.string()));
  throw Failure(Fault::input, fmt::format("{} has several runs of frames; name one: {}", folder.string(),
                                          listed(patterns)));
}

OutputName name_of_frames(const std::string& place) {
  const bool is_pattern = lower_case(place).ends_with(".png") && place.find('%') != std::string::npos;
  return OutputName(is_pattern ? place : pattern_in(place));
}

FrameList frames_present(const OutputName& name) {
  FrameList frames;
  for (const std::string& file : file_names_in(name.path_of(0).parent_path())) {
    for (std::size_t end = 0, start = 0;
         (start = file.find_first_of(decimal_digits, end)) != std::string::npos;) {
      end = file.find_first_not_of(decimal_digits, start);
      const auto number = parse_integer(file.substr(start, end - start));
      if (number && name.path_of(*number).filename() == file) frames.push_back(*number);
    }
  }
  std::ranges::sort(frames);
  return frames;
}

/// The frames that can be read, and what is wrong with the others.
class FrameSurvey {
 public:
  FrameSurvey(const OutputName& name, const FrameList& frames) : name_(name) {
    for (const FrameNumber frame : frames) {
      throw_if_interrupted();
      try {
        stored_.emplace(frame, StoredFrame::examine(name.path_of(frame)));
      } catch (const Failure& failure) {
        blame(frame, failure.what());
      }
    }
  }

  /// One of the job that most are of.
  StoredFrame usual() const {
    std::map<std::string, std::size_t> counts;
    StoredFrame best;
    std::size_t most = 0;
    for (const auto& [number, frame] : stored_) {
      const std::size_t count = ++counts[to_string(frame.size) + frame.fingerprint()];
      if (count > std::exchange(most, std::max(most, count))) best = frame;
    }
    return best;
  }

  void blame_strangers(const StoredFrame& usual) {
    for (const auto& [number, frame] : stored_) {
      if (frame.size != usual.size) {
        blame(number,
              fmt::format("it is {}, and most frames are {}", to_string(frame.size), to_string(usual.size)));
      } else if (frame.fingerprint() != usual.fingerprint()) {
        blame(number, "it comes from another scene, other assets or other options than most frames");
      } else if (frame.job && frame.number != number) {
        blame(number, fmt::format("it holds frame {}", frame.number));
      }
    }
  }

  /// A run of neighbours makes one message.
  void blame_missing(const FrameList& wanted, const FrameList& present) {
    FrameList missing;
    std::ranges::set_difference(wanted, present, std::back_inserter(missing));
    for (auto first = missing.begin(); first != missing.end();) {
      auto last =
          std::adjacent_find(first, missing.end(), [](FrameNumber a, FrameNumber b) { return b != a + 1; });
      if (last == missing.end()) --last;
      const std::string others =
          fmt::format(", as are all up to {}", name_.path_of(*last).filename().string());
      blame(*first,
            fmt::format("it is missing{}; render --resume makes what is missing, and --frames chooses a part",
                        first == last ? "" : others));
      first = last + 1;
    }
  }

  FrameList with_alpha_channel() const {
    FrameList frames;
    for (const auto& [number, frame] : stored_) {
      if (frame.transparency == Transparency::transparent) frames.push_back(number);
    }
    return frames;
  }

  void throw_if_failed() const { diagnostics_.throw_if_failed(); }

 private:
  void blame(FrameNumber frame, std::string reason) {
    diagnostics_.error({std::make_shared<const Source>(Source{name_.path_of(frame).string()})}, "",
                       std::move(reason));
  }

  const OutputName& name_;
  std::map<FrameNumber, StoredFrame> stored_;
  Diagnostics diagnostics_;
};

FrameList all_frames_for(const StoredFrame& usual, const FrameList& present) {
  if (usual.job) return first_frames(usual.job->frames);
  FrameList frames = first_frames(present.back() - present.front() + 1);
  std::iota(frames.begin(), frames.end(), present.front());
  return frames;
}

/// Works on `threads` frames at once, and hands the results to `take` in order for as long as it says true.
template <class Job, class Take>
void work_through(const FrameList& frames, int threads, const Job& job, const Take& take) {
  std::deque<std::future<decltype(job(0))>> in_flight;
  for (auto next = frames.begin(); next != frames.end() || !in_flight.empty(); in_flight.pop_front()) {
    while (next != frames.end() && std::ssize(in_flight) < threads)
      in_flight.push_back(std::async(std::launch::async, job, *next++));
    throw_if_interrupted();
    if (!take(in_flight.front().get())) return;
  }
}

}  // namespace

FrameFolder::FrameFolder(const std::string& place, std::optional<FrameList> wanted, int threads)
    : name_(name_of_frames(place)), threads_(threads) {
  FrameList present = frames_present(name_);
  if (present.empty()) throw Failure(Fault::input, fmt::format("there are no frames named {}", name_.text()));
  if (wanted)
    std::erase_if(present, [&](FrameNumber frame) { return !std::ranges::binary_search(*wanted, frame); });
  FrameSurvey survey(name_, present);
  common_ = survey.usual();
  frames_ = wanted ? std::move(*wanted) : all_frames_for(common_, present);
  survey.blame_strangers(common_);
  survey.blame_missing(frames_, present);
  survey.throw_if_failed();
  if (!common_.job) common_.transparency = transparency_in(survey.with_alpha_channel());
}

void FrameFolder::play(Sink& sink, const std::function<void(std::size_t)>& progress) const {
  std::size_t delivered = 0;
  work_through(
      frames_, threads_, [&](FrameNumber frame) { return sink.prepare(frame, read(frame)); },
      [&](const Sink::Delivery& deliver) {
        deliver();
        progress(++delivered);
        return true;
      });
  sink.commit();
}

Image FrameFolder::read(FrameNumber frame) const {
  const std::filesystem::path path = name_.path_of(frame);
  try {
    Image image = decode_image(read_file(path, limits::asset_file_bytes));
    if (image.size() != common_.size) throw Failure(Fault::input, "it has been replaced");
    return image;
  } catch (const Failure& failure) {
    throw Failure(Fault::input, fmt::format("cannot read {}: {}", path.string(), failure.what()));
  }
}

Transparency FrameFolder::transparency_in(const FrameList& frames) const {
  Transparency found = Transparency::opaque;
  work_through(
      frames, threads_, [this](FrameNumber frame) { return transparency_of(read(frame)); },
      [&found](Transparency of_frame) {
        found = of_frame;
        return found == Transparency::opaque;
      });
  return found;
}

}  // namespace fxreel
