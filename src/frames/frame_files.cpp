#include "frames/frame_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/failure.hpp"
#include "base/job_context.hpp"
#include "base/text.hpp"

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

/// How the numbered frames of a folder are named.
std::string pattern_in(const std::filesystem::path& folder) {
  using Around = std::pair<std::string, std::string>;  // what stands before and after the number
  std::map<Around, std::size_t> fewest_digits;
  std::set<std::pair<Around, std::size_t>> runs;
  for (const std::string& name : file_names_in(folder)) {
    if (name.starts_with('.') || !names_frame_file(name)) continue;
    const std::size_t end = name.size() - 4;
    const std::size_t start = name.substr(0, end).find_last_not_of(decimal_digits) + 1;
    if (start == end) continue;
    const Around around{name.substr(0, start), name.substr(end)};
    std::size_t& digits = fewest_digits.try_emplace(around, end).first->second;
    digits = std::min(digits, end - start);
    if (name[start] == '0') runs.emplace(around, end - start);  // 0000.png and 00000.png are of two runs
  }
  runs.insert(fewest_digits.begin(), fewest_digits.end());
  std::vector<std::string> patterns;
  patterns.reserve(runs.size());
  for (const auto& [around, digits] : runs)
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

}  // namespace

OutputName name_of_frames(const std::string& place) {
  const bool is_pattern = names_frame_file(place) && place.find('%') != std::string::npos;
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

FrameList frames_left_by_others(const OutputName& name, const FrameJob& job, const FrameList& asked) {
  FrameList left;
  std::ranges::set_difference(frames_present(name), asked, std::back_inserter(left));
  std::erase_if(left, [&](FrameNumber frame) {
    throw_if_stopped();
    return frame < job.frames && is_recorded_for(name.path_of(frame), job);
  });
  return left;
}

std::vector<std::pair<FrameNumber, FrameNumber>> runs_in(const FrameList& frames) {
  std::vector<std::pair<FrameNumber, FrameNumber>> runs;
  for (const FrameNumber frame : frames) {
    if (runs.empty() || frame - 1 != runs.back().second) runs.emplace_back(frame, frame);
    runs.back().second = frame;
  }
  return runs;
}

std::string files_named(const OutputName& name, const FrameList& frames) {
  constexpr std::size_t most_runs = 12;  // as many as can be read in a message
  const auto file_of = [&name](FrameNumber frame) { return name.path_of(frame).filename().string(); };
  std::vector<std::string> parts;
  for (const auto& [first, last] : runs_in(frames)) {
    if (parts.size() == most_runs) {
      parts.push_back("others up to " + file_of(frames.back()));
      break;
    }
    parts.push_back(first == last ? file_of(first) : fmt::format("{} to {}", file_of(first), file_of(last)));
  }
  return listed(parts, "and");
}

}  // namespace fxreel
