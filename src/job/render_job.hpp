#pragma once

#include <set>

#include "base/profiler.hpp"
#include "job/render_outputs.hpp"
#include "job/sheet_job.hpp"

namespace fxreel {

struct RenderedOutput {
  PlannedOutput plan;
  PixelSize drawn;
  PixelSize written;                         // which a codec may have padded
  std::optional<VideoCodec> codec;           // of a clip
  std::vector<std::filesystem::path> stale;  // frames that an earlier render left among these
  Seconds elapsed = 0;
  std::shared_ptr<const Profiler> profile;  // if that was asked for
  std::optional<WrittenSheet> sheet;
  std::size_t shared = 0;  // frames that it took from another variant's output
};

struct RenderResult {
  DriverInfo driver;
  std::vector<RenderedOutput> outputs;
};

/// Renders a scene to frames or clips. It may run again, as after a file was saved, and keeps its GL
/// contexts. Its functions throw `Failure` or `Stopped`, and add to `read` the files that they ask for,
/// however they end.
class RenderJob {
 public:
  RenderJob(RenderRequest request, JobContext context)
      : request_(std::move(request)), context_(std::move(context)) {}

  /// Draws nothing: the frames, their names and the assets.
  Value plan(const EventHandler& tell, std::set<std::filesystem::path>& read) const;
  RenderResult run(const EventHandler& tell, std::set<std::filesystem::path>& read);

 private:
  /// `first` has drawn the frames that are shared.
  RenderedOutput render(const PlannedOutput& output, const std::vector<bool>& is_shared,
                        const PlannedOutput& first, const EventHandler& tell);
  std::size_t draw(const PlannedOutput& output, const std::vector<bool>& is_shared,
                   const PlannedOutput& first, const EventHandler& tell);

  RenderRequest request_;
  JobContext context_;
  std::unique_ptr<Renderer> renderer_;
};

}  // namespace fxreel
