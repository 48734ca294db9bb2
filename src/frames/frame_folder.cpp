#include "frames/frame_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <future>
#include <numeric>

#include "base/files.hpp"
#include "base/job_context.hpp"
#include "base/limits.hpp"
#include "frames/frame_files.hpp"
#include "frames/frame_inventory.hpp"
#include "media/image/image_reader.hpp"

namespace fxreel {
namespace {

FrameList all_frames_for(const StoredFrame& model, const FrameList& present) {
  if (model.job) return first_frames(model.job->frames);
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
      in_flight.push_back(std::async(std::launch::async, in_this_context(job), *next++));
    throw_if_stopped();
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
  FrameInventory inventory(name_, present);
  common_ = inventory.model();
  if (!wanted && common_.job) left_out_ = inventory.leave_out_earlier(common_.job->frames);
  frames_ = wanted ? std::move(*wanted) : all_frames_for(common_, present);
  inventory.check(frames_);
  if (!common_.job) common_.transparency = transparency_in(inventory.with_alpha_channel());
}

template <class Pixels>
Pixels FrameFolder::read(FrameNumber frame, Pixels (*decode)(std::string_view)) const {
  const std::filesystem::path path = name_.path_of(frame);
  try {
    Pixels image = decode(read_file(path, limits::asset_file_bytes));
    if (image.size() != common_.size) throw Failure(Fault::input, "it has been replaced");
    return image;
  } catch (const Failure& failure) {
    throw Failure(Fault::input, fmt::format("cannot read {}: {}", path.string(), failure.what()));
  }
}

void FrameFolder::play(Sink& sink, const std::function<void(std::size_t)>& progress) const {
  std::size_t delivered = 0;
  work_through(
      frames_, threads_,
      [&](FrameNumber frame) {
        if (sink.depth() == Depth::floats) return sink.prepare_floats(frame, read(frame, decode_deep_frame));
        return sink.prepare(frame, read(frame));
      },
      [&](const Sink::Delivery& deliver) {
        deliver();
        progress(++delivered);
        return true;
      });
  sink.commit();
}

Image FrameFolder::read(FrameNumber frame) const {
  if (depth_of(common_.format) == Depth::floats) return dithered_image(read(frame, decode_deep_frame));
  return read<Image>(frame, [](std::string_view bytes) { return decode_image(bytes); });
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
