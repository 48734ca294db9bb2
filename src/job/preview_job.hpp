#pragma once

#include "job/common.hpp"
#include "preview/gallery.hpp"

namespace fxreel {

struct PreviewResult {
  std::vector<GalleryEntry> entries;
  std::size_t drawn = 0;  // cells
  std::size_t unchanged = 0;
  std::size_t broken = 0;  // entries
  std::filesystem::path page;
  bool is_written = false;  // not if no path led to a scene: a mistyped one must not empty a gallery
  Value data;               // all that the page shows
};

/// Brings a gallery up to date, as often as it is run. Throws `Failure` or `Stopped`.
class PreviewJob {
 public:
  PreviewJob(PreviewRequest request, JobContext context, CommandWords words = {});

  /// Adds to `read` the files and folders that it looks at, however it ends.
  PreviewResult run(const EventHandler& tell, std::set<std::filesystem::path>& read);

 private:
  GalleryOptions gallery_options() const;
  void draw(Gallery& gallery, const EventHandler& tell);

  PreviewRequest request_;
  JobContext context_;
  CommandWords words_;
  GalleryOptions options_;
  std::unique_ptr<Renderer> renderer_;
  bool announced_ = false;  // whether the driver has been named
};

}  // namespace fxreel
