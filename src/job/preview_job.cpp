#include "job/preview_job.hpp"

#include <algorithm>
#include <utility>

#include "base/names.hpp"
#include "job/output_names.hpp"
#include "job/scene_loading.hpp"
#include "preview/gallery_page.hpp"
#include "report/markup.hpp"

namespace fxreel {

PreviewJob::PreviewJob(PreviewRequest request, JobContext context, CommandWords words)
    : request_(std::move(request)), context_(std::move(context)), words_(std::move(words)) {
  const JobContext::Binding bound(context_);
  options_ = gallery_options();
  check_spares_page(options_);
}

GalleryOptions PreviewJob::gallery_options() const {
  std::vector<SweepAxis> sweeps;
  for (const std::string& text : request_.sweeps) {
    auto [key, list] = key_and_value(field::sweep, text);
    sweeps.push_back(SweepAxis::parse(std::move(key), list));
  }
  const std::vector<SceneRequest> screens = scene_requests("", request_.loading, request_.drawing.level());
  const bool whole_frame = request_.whole_frame || !screen_words(screens.front()).empty();
  if (request_.output.empty()) refuse_value(field::output, "a folder", request_.output);
  refuse_placeholders(field::output, request_.output);
  return {.paths = request_.paths,
          .folder = request_.output,
          .matrix = Matrix::of(screens, sweeps),
          .words = words_,
          .time = request_.time ? std::optional(OutputTime{*request_.time}) : std::nullopt,
          .framing = whole_frame ? Framing::whole_frame : Framing::automatic,
          .quality = request_.drawing.level(),
          .with_loops = request_.loops,
          .loops_at_scene_rate = request_.loading.fps.has_value(),
          .live = request_.live};
}

PreviewResult PreviewJob::run(const EventHandler& tell, std::set<std::filesystem::path>& read) {
  const JobContext::Binding bound(context_);
  std::optional<Gallery> gallery;
  PreviewResult result{.page = options_.folder / "index.html"};
  try {
    if (request_.loading.target_file) {
      read.insert(canonical_name(*request_.loading.target_file));
      options_ = gallery_options();  // it may have been saved since
    }
    gallery.emplace(options_, read);
    for (const std::string& line : gallery->skipped()) tell(event::Note{printable("skipped " + line)});
    result.is_written = gallery->found_any() || options_.live;
    if (result.is_written) draw(*gallery, tell);
  } catch (const Failure& failure) {
    if (options_.live && failure.fault() != Fault::output)
      tell_open_page(options_.folder, error_lines(failure, "fxreel"));
    throw;
  }
  result.entries = gallery->entries();
  std::size_t shown = 0;
  for (const GalleryEntry& entry : result.entries) {
    shown += static_cast<std::size_t>(std::ranges::count(entry.cells, false, &GalleryCell::broken));
    if (!entry.all_errors().empty()) ++result.broken;
  }
  result.drawn = std::min(gallery->drawn_count(), shown);
  result.unchanged = shown - result.drawn;
  result.data = gallery_data(result.entries, gallery->contact_sheets(), options_);
  return result;
}

void PreviewJob::draw(Gallery& gallery, const EventHandler& tell) {
  const auto renderer = [&]() -> Renderer& {
    if (!renderer_) renderer_ = make_renderer(request_.drawing, tell);
    return *renderer_;
  };
  std::optional<DriverInfo> driver;  // a host without one can still check a gallery that is up to date
  try {
    driver = renderer().driver();
  } catch (const Failure& failure) {
    if (failure.fault() != Fault::host) throw;
  }
  const auto announced_renderer = [&]() -> Renderer& {
    const DriverInfo& used = renderer().driver();
    if (!std::exchange(announced_, true)) tell(event::DriverChosen{used});
    return renderer();
  };
  gallery.update(driver, announced_renderer, [&](const GalleryEntry& entry, PreviewKind kind) {
    tell(event::Note{
        printable(fmt::format("{:<5} {}/{}  {}", name_of(kind), &entry - gallery.entries().data() + 1,
                              gallery.entries().size(), entry.source))});
  });
}

}  // namespace fxreel
