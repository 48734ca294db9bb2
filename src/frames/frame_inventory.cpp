#include "frames/frame_inventory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/job_context.hpp"
#include "base/request_field.hpp"
#include "frames/frame_files.hpp"

namespace fxreel {
namespace {

Location location_of_frame(const OutputName& name, FrameNumber frame) {
  return {std::make_shared<const Source>(Source{name.path_of(frame).string()})};
}

}  // namespace

FrameInventory::FrameInventory(const OutputName& name, const FrameList& frames) : name_(name) {
  for (const FrameNumber number : frames) {
    throw_if_stopped();
    File& file = files_[number];
    std::error_code ignored;  // examining it gives the reason
    file.written = std::filesystem::last_write_time(name.path_of(number), ignored);
    try {
      file.frame = StoredFrame::examine(name.path_of(number));
    } catch (const Failure& failure) {
      file.damage = failure.what();
    }
  }
  choose_latest_recorded();
  if (!model_.job) choose_usual_size();
}

/// Where times are too coarse to tell, the lowest number wins: a shorter render replaces the first frames.
void FrameInventory::choose_latest_recorded() {
  for (const auto& [number, file] : files_) {
    if (!file.frame || !file.frame->job || (model_.job && file.written <= model_written_)) continue;
    model_ = *file.frame;
    model_written_ = file.written;
  }
}

void FrameInventory::choose_usual_size() {
  std::map<std::pair<int, int>, std::size_t> counts;
  std::size_t most = 0;
  for (const auto& [number, file] : files_) {
    if (!file.frame) continue;
    const std::size_t count = ++counts[{file.frame->size.width, file.frame->size.height}];
    if (count > std::exchange(most, std::max(most, count))) model_ = *file.frame;
  }
}

FrameList FrameInventory::leave_out_earlier(FrameNumber first) {
  FrameList earlier;
  for (const auto& [number, file] : files_) {
    if (number >= first && file.written <= model_written_) earlier.push_back(number);
  }
  for (const FrameNumber number : earlier) files_.erase(number);
  return earlier;
}

bool FrameInventory::is_stale(const File& file) const {
  return file.frame && file.frame->job && model_.job && !file.frame->job->draws_same_as(*model_.job);
}

std::string FrameInventory::fault_of(FrameNumber number, const File& file) const {
  if (!file.frame) return file.damage;
  const StoredFrame& frame = *file.frame;
  if (model_.job && !frame.job) return "it has no record of its origin, and other frames here have one";
  if (frame.size != model_.size)
    return fmt::format("it is {}, and most frames are {}", to_string(frame.size), to_string(model_.size));
  return frame.job && frame.number != number ? fmt::format("it holds frame {}", frame.number) : "";
}

void FrameInventory::check(const FrameList& wanted) const {
  Diagnostics diagnostics;
  FrameList stale;
  FrameList missing;
  std::ranges::copy_if(wanted, std::back_inserter(missing),
                       [this](FrameNumber number) { return !files_.contains(number); });
  for (const auto& [number, file] : files_) {
    if (is_stale(file)) {
      stale.push_back(number);
    } else if (std::string fault = fault_of(number, file); !fault.empty()) {
      diagnostics.error(location_of_frame(name_, number), "", std::move(fault));
    }
  }
  blame(stale, "it is stale",
        fmt::format("it comes from another scene, other assets, other options or another fxreel than the "
                    "latest render, "
                    "which render {} finishes",
                    field::resume),
        diagnostics);
  blame(missing, "it is missing",
        fmt::format("render {} makes what is missing, and {} chooses a part", field::resume, field::frames),
        diagnostics);
  diagnostics.throw_if_failed();
}

void FrameInventory::blame(const FrameList& frames, std::string_view fault, std::string_view remedy,
                           Diagnostics& diagnostics) const {
  for (const auto& [first, last] : runs_in(frames)) {
    const std::string others = first == last ? "" : ", as are all up to " + files_named(name_, {last});
    diagnostics.error(location_of_frame(name_, first), "", fmt::format("{}{}; {}", fault, others, remedy));
  }
}

FrameList FrameInventory::with_alpha_channel() const {
  FrameList frames;
  for (const auto& [number, file] : files_) {
    if (file.frame && file.frame->transparency == Transparency::transparent) frames.push_back(number);
  }
  return frames;
}

}  // namespace fxreel
